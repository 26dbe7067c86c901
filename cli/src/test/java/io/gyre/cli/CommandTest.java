package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {

    @TempDir
    Path folder;

    private Result gyre(String line) {
        return Result.of(folder, line);
    }

    private void write(String file, String header, Stream<String> rows) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(
                folder.resolve(file), Stream.concat(Stream.of(header), rows).collect(Collectors.joining("\n")));
    }

    /** Two rings of 20 nodes, whose amounts tell them apart. */
    @BeforeEach
    void writeTables() throws IOException {
        write("data/edges.csv", "source,target", IntStream.range(0, 40).mapToObj(i -> "n" + i + ",n" + (i + 2) % 40));
        write(
                "data/nodes.csv",
                "id,amount,label,age",
                IntStream.range(0, 40)
                        .mapToObj(i -> "n" + i + "," + (i % 2 * 9000 + i) + "," + (i % 2 == 0 ? "even" : "odd") + ","
                                + i % 7));
        write("broken/edges.csv", "source,target", Stream.of("n1,n2", "n1,x9"));
        write("broken/nodes.csv", "id,amount,age,label", Stream.of("n1,1,1,a", "n2,2,2,b"));
        Files.createFile(folder.resolve("empty.csv"));
    }

    @Test
    void trainsOnTablesAndPredictsOnReorderedUnlabelledOnes() throws IOException {
        Result training = gyre("train --data @/data --model sage --out @/run --json");
        assertEquals(1.0, training.json().get("test").asDouble());
        assertEquals("roc-auc", training.json().get("metric").asText());
        assertTrue(training.err().contains("60/20/20"), training.err());
        assertEquals(201, Files.readAllLines(folder.resolve("run/history.csv")).size());
        assertTrue(Files.exists(folder.resolve("run/history.png"))
                || training.err().contains("not plotted"));

        write("new/edges.csv", "source,target", Stream.of("=a,b", "c,d"));
        write("new/nodes.csv", "age,note,Amount,id", Stream.of("1,x,9005,=a", "2,y,9020,b", "3,z,4,c", "4,w,30,d"));
        assertEquals(
                4,
                gyre("predict --data @/new --from @/run --out @/p.csv --json")
                        .json()
                        .get("nodes")
                        .asInt());
        assertEquals(
                List.of("id,prediction", "'=a,odd", "b,odd", "c,even", "d,even"),
                Files.readAllLines(folder.resolve("p.csv")).stream()
                        .map(row -> row.substring(0, row.lastIndexOf(',')))
                        .toList());
        assertEquals(
                0,
                gyre("predict --data @/new --from @/run --embeddings --out @/e.npy")
                        .status());
        assertEquals(128 + 4 * 64 * Float.BYTES, Files.size(folder.resolve("e.npy")));
    }

    @Test
    void quantizesWhileTrainingOrAfterIt() throws IOException {
        assertEquals(
                1.0,
                gyre("train --data @/data --bits 2 --sampler cluster --parts 4 --batch-size 2 --epochs 40 --out @/two --json")
                        .json()
                        .get("test")
                        .asDouble());
        assertEquals(
                0,
                gyre("predict --data @/data --from @/two --sampler cluster --parts 4 --out @/two.csv")
                        .status());
        assertTrue(Files.readAllLines(folder.resolve("two.csv")).get(2).startsWith("n1,odd,"));

        assertEquals(0, gyre("train --data @/data --out @/floats").status());
        assertEquals(
                0,
                gyre("quantize --data @/data --from @/floats --bits 4 --out @/four")
                        .status());
        assertEquals(
                0, gyre("predict --data @/data --from @/four --out @/saved.csv").status());
        assertEquals(
                0,
                gyre("predict --data @/data --from @/floats --bits 4 --out @/direct.csv")
                        .status());
        assertEquals(-1, Files.mismatch(folder.resolve("saved.csv"), folder.resolve("direct.csv")));
        gyre("quantize --data @/data --from @/floats --bits 2 --out @/four").assertMistake("already holds a model");
    }

    @Test
    void failedRunsLeaveEarlierOutputsAlone() throws IOException {
        assertEquals(0, gyre("train --data @/data --epochs 2 --out @/run").status());
        String model = Files.readString(folder.resolve("run/model.json"));
        Files.writeString(folder.resolve("p.csv"), "kept");
        assertEquals(2, gyre("train --data @/data --seed 1 --out @/run").status());
        write("own/history.csv", "mine", Stream.of());
        assertEquals(2, gyre("train --data @/data --out @/own").status());
        assertEquals(2, gyre("train --data @/broken --overwrite --out @/run").status());
        assertEquals(
                1, gyre("train --data @/data --lr 1e6 --overwrite --out @/run").status());
        assertEquals(
                2, gyre("predict --data @/broken --from @/run --out @/p.csv").status());
        assertEquals(
                2,
                gyre("predict --data @/data --from @/run --out @/run/model.json")
                        .status());
        assertEquals(model, Files.readString(folder.resolve("run/model.json")));
        assertEquals("kept", Files.readString(folder.resolve("p.csv")));
        assertEquals(
                0,
                gyre("train --data @/data --epochs 2 --hidden 3 --overwrite --out @/run")
                        .status());
        assertFalse(model.equals(Files.readString(folder.resolve("run/model.json"))));
    }

    @Test
    void propagatesUnderTheUsersOwnIds() throws IOException {
        write("ids/edges.csv", "source,target", Stream.of("10,70", "5000000000,70"));
        write("ids/nodes.csv", "id,x", Stream.of("10,1", "70,2", "5000000000,4"));
        assertEquals(
                0,
                gyre("propagate --data @/ids --directed --aggregate sum --hops 1 --out @/s.csv")
                        .status());
        assertEquals(
                List.of("id,x", "10,0.0", "70,5.0", "5000000000,0.0"), Files.readAllLines(folder.resolve("s.csv")));
    }

    @Test
    void describesDataDevicesAndKernels() throws IOException {
        JsonNode info = gyre("info --data @/data --json").json();
        assertEquals(
                List.of(40, 80, 0, 2, 2, 24, 8, 8),
                Stream.of("nodes", "edges", "selfLoops", "features", "classes", "train", "valid", "test")
                        .map(key -> info.get(key).asInt())
                        .toList());
        assertEquals(
                0,
                gyre("info --data @/data/edges.csv --json").json().get("train").asInt());
        assertTrue(gyre("devices").out().contains("cuda"));
        assertTrue(gyre("ptx dense").out().contains("mma.sync"));
        assertTrue(gyre("demo --json").json().get("test").asDouble() > 0.9);
    }

    @Test
    void aScoreThatIsUndefinedIsNullInJson() throws IOException {
        assertTrue(gyre("train --data @/broken --unknown-nodes add --epochs 2 --json")
                .json()
                .get("valid")
                .isNull());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "train --data @/nowhere --out @/out | nowhere: no such file",
                "train --data @/empty.csv --out @/out | empty.csv",
                "train --data @/broken --out @/out | edges.csv line 3",
                "train --out @/out | either --data",
                "train --data @/data --model mlp | gcn, sage, gin",
                "train --data @/data --epochs 0 | --epochs is 0",
                "train --data @/data --dropout 1 | --dropout is 1",
                "train --data @/data --hidden 2000000000 | buffer of",
                "train --data @/data --device tpu | no device",
                "train --data @/data --out @/empty.csv/run | not a folder",
                "predict --data @/data --from @/nowhere --out @/out | holds no model.json",
                "predict --data @/data --from @/data --logits --out @/out | .npy",
                "propagate --data @/data --out @/data/nodes.csv | one of the inputs",
                "propagate --data @/data/edges.csv --out @/out | no node features",
                "bench nothing | no suite",
                "ptx nothing | no kernel",
                "demo --device tornado | TornadoVM",
                "demo --device cpu --variant spmm:warp | cannot run this job on cpu",
                "demo --variant nothing | no operation of this job",
                "demo --variants @/nowhere | nowhere",
                "demo --variants @/data | holds no class",
                "demo --variants @/empty.csv | empty.csv",
                "train --data @/data --activation gelu | no activation",
                "train --data @/data --bits 9 | --bits is 9",
                "train --data @/data --parts 4 | needs --sampler cluster",
                "train --data @/data --sampler cluster --parts 41 | from 1 to 40",
                "quantize --data @/data --from @/nowhere --bits 2 --out @/out | holds no model.json",
                "bench bitgemm --bits 9 | from 1 to 8",
                "bench spmm --packed | --packed does not apply",
                "train --data @/data --maxk 65 | --hidden only 64",
                "train --data @/data --maxk 0 | --maxk is 0",
                "train --data @/data --maxk 4 --activation relu | leave out --maxk or --activation",
                "train --data @/data --preset reddit --bits 2 | a --preset has its own layers",
                "train --data @/data --preset cora | ogbn-products",
                "train --data @/data --split 1 | --split",
                "train --data @/data --device cpu --precision half | needs a GPU",
                "bench maxk --maxk 300 | only 256 columns",
                "bench topk --reorder | --reorder does not apply",
                "fly | fly"
            })
    void aMistakeGetsOneLineAndStatusTwo(String line, String cause) {
        gyre(line).assertMistake(cause);
        assertFalse(Files.exists(folder.resolve("out")));
    }

    @Test
    void portableAndForcedKernelsAreTheOnesThatRun() {
        List<String> portable = gyre("train --data @/data --epochs 2 --kernels portable --verbose")
                .err()
                .lines()
                .filter(line -> line.matches("\\w+:\\S+"))
                .toList();
        assertTrue(
                portable.size() > 5 && portable.stream().allMatch(line -> line.endsWith(":definition")),
                portable.toString());
        String forced = gyre("train --data @/data --epochs 2 --device cpu --variant dense:definition --verbose")
                .err();
        assertTrue(
                forced.contains("dense:definition")
                        && forced.lines().anyMatch(line -> line.matches("spmm:(vector|narrow)"))
                        && forced.contains("pointwise:vector")
                        && !forced.contains("dense:vector"),
                forced);
    }

    @Test
    void benchChecksTimesAndKeepsJmhsJson() throws IOException {
        JsonNode row = gyre("bench spmm --data @/data --width 8 --device cpu --variant vector --out @/jmh.json --json")
                .json();
        assertEquals("vector", row.get("variant").asText());
        assertEquals("definition", row.get("peer").asText());
        assertTrue(row.get("error").asDouble() <= 1e-5 && row.get("micros").asDouble() > 0);
        assertEquals(
                2,
                new ObjectMapper().readTree(folder.resolve("jmh.json").toFile()).size());
    }

    @Test
    void benchChecksBitProductsExactly() throws IOException {
        JsonNode row = gyre("bench bitgemm --shape 33x9x70 --bits 3x2 --packed --device cpu --out @/jmh.json --json")
                .json();
        assertEquals("33x9x70:3x2:packed", row.get("case").asText());
        assertEquals(0, row.get("error").asDouble());
        assertTrue(row.get("tops").asDouble() > 0);
    }

    @Test
    void trainsAPresetAndPredictsWithIt() throws IOException {
        assertEquals(
                1.0,
                gyre("train --data @/data --preset ogbn-products --model gin --hidden 16 --maxk 4 --epochs 60 --reorder --deterministic --out @/run --json")
                        .json()
                        .get("test")
                        .asDouble());
        assertTrue(Files.readString(folder.resolve("run/model.json")).contains("maxk:4"));
        assertEquals(0, gyre("predict --data @/data --from @/run --out @/p.csv").status());
        assertTrue(Files.readAllLines(folder.resolve("p.csv")).get(2).startsWith("n1,odd,"));
    }

    @Test
    void benchRunsMaxKAndEpochs() throws IOException {
        JsonNode epoch =
                gyre("bench epoch --data @/data --width 16 --maxk 2 --dump @/graphs --device cpu --out @/e.json --json")
                        .json();
        assertEquals("maxk:2", epoch.get("variant").asText());
        assertEquals(4 * 42, Files.size(folder.resolve("graphs/data.targets")));
        gyre("bench epoch --data synthetic:small --data @/data --dump @/graphs --device cpu --out @/f.json")
                .assertMistake("data.indptr: exists already");
        assertFalse(Files.exists(folder.resolve("graphs/small.indptr")));
        gyre("bench epoch --data @/data --data @/other/data --dump @/both --device cpu --out @/f.json")
                .assertMistake("have one name");
        JsonNode row =
                gyre("bench maxk --data @/graphs --width 16 --maxk 3 --edge-values --reorder --device cpu --out @/m.json --json")
                        .json();
        assertTrue(row.get("case").asText().startsWith("backward:3:reordered:"));
        assertTrue(row.get("error").asDouble() <= 1e-5 && row.has("reorderMillis"));
    }
}
