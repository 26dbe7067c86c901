package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a user's tables to scores. */
class TablesCommandTest {
    private static final int NODES = 60;

    @TempDir
    Path folder;

    private Result gyre(String line) {
        return Result.of(folder, line);
    }

    private void write(String file, String header, Stream<String> rows, String lineEnd) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(
                folder.resolve(file), Stream.concat(Stream.of(header), rows).collect(Collectors.joining(lineEnd)));
    }

    private static String id(int node) {
        return node == 0 ? "=1+1" : "Zoë " + node;
    }

    private static String amount(int node) {
        return node % 9 == 0 ? "" : (node % 2 * 900 + node) + ".25";
    }

    private static String town(int node) {
        return List.of("Oslo", "Århus", "").get(node % 3);
    }

    @BeforeEach
    void writeTables() throws IOException {
        write(
                "data/edges.csv",
                "source,target",
                IntStream.range(0, NODES).mapToObj(i -> id(i) + "," + id((i + 2) % NODES)),
                "\n");
        write(
                "data/nodes.csv",
                "id,label,amount,town,zip,day,name",
                IntStream.range(0, NODES)
                        .mapToObj(i -> String.join(
                                ",",
                                id(i),
                                i % 2 == 0 ? "even" : "odd",
                                amount(i),
                                town(i),
                                "" + i % 4,
                                "" + i,
                                "name" + i)),
                "\n");
    }

    private Map<String, Double> scores(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> Double.valueOf(cells[2])));
    }

    @Test
    void infoGivesEachColumnsRole() throws IOException {
        gyre("info --data @/data").assertMistake("column \"name\"");
        assertEquals(
                List.of("id", "label", "number", "category", "category", "split", "unused"),
                gyre("info --data @/data --ignore name --categorical zip --split-by day --json")
                        .json()
                        .findValuesAsText("role"));
        assertTrue(gyre("info --data @/data --ignore name")
                .out()
                .contains("town    category of 2 values (Oslo, Århus), 20 empty"));
    }

    @Test
    void tomorrowsSpreadsheetGetsTheSameScores() throws IOException {
        JsonNode trained =
                gyre("train --data @/data --ignore name --categorical zip --split-by day --class-weight odd=2 --patience 5 --out @/run --json")
                        .json();
        assertEquals("sage", trained.get("model").asText());
        assertEquals(0.5, trained.get("baseline").asDouble());
        assertTrue(trained.get("epochs").asInt() < 200);
        gyre("predict --data @/data --from @/run --out @/today.csv --json").json();
        write(
                "later/edges.csv",
                "Payments;\r\nTarget;Source",
                IntStream.range(0, NODES).map(i -> 7 * i % NODES).mapToObj(i -> id(i) + ";" + id((i + 2) % NODES)),
                "\r\n");
        write(
                "later/nodes.csv",
                "\uFEFFZip;Town;Amount;ID\r\n77;Graz;1.000,5;new",
                IntStream.range(0, NODES)
                        .map(i -> 11 * i % NODES)
                        .mapToObj(i ->
                                String.join(";", "" + i % 4, town(i), amount(i).replace('.', ','), '"' + id(i) + '"')),
                "\r\n;;;\r\n");
        Result later = gyre("predict --data @/later --from @/run --out @/later.csv");
        assertTrue(later.err().contains("\"Graz\"") && later.err().contains("\"77\""), later.err());
        Map<String, Double> actual = scores("later.csv");
        assertEquals(NODES + 1, actual.size());
        assertTrue(actual.containsKey("'=1+1"));
        scores("today.csv").forEach((id, score) -> assertEquals(score, actual.get(id), 1e-6));
        write("later/nodes.csv", "id,amount,zip", Stream.of("a,1,1"), "\n");
        gyre("predict --data @/later --from @/run --out @/later.csv").assertMistake("no column \"town\"");
    }

    @Test
    void weightsComeBackThroughImportOnlyIfTheyGiveTheLogits() throws IOException {
        String data = " --data @/data --features day,zip";
        for (String kind : List.of("gcn", "sage", "gin", "gat")) {
            gyre("train" + data + " --model " + kind + (kind.equals("gin") ? "" : " --layer-norm")
                            + " --layers 3 --epochs 5 --overwrite --out @/run --json")
                    .json();
            gyre("predict" + data + " --from @/run --logits --out @/logits.npy --json")
                    .json();
            String line =
                    "import" + data + " --weights @/run/model.safetensors --check @/logits.npy --json --out @/" + kind;
            gyre(line + " --scale none").assertMistake("logits are off");
            assertEquals(
                    kind, gyre(line + " --scale standard").json().get("model").asText());
        }
        gyre("import --data @/data --features day --weights @/run/model.safetensors --scale none --out @/x")
                .assertMistake("takes 2 numbers");
        Files.delete(folder.resolve("run/model.json"));
        gyre("predict" + data + " --from @/run --out @/p.csv").assertMistake("gyre import");
    }

    @Test
    void aModelOfAMatrixDoesNotTakeATablesColumnsForIt() throws IOException {
        gyre("propagate --data @/data --features day,zip --out @/x.npy --json").json();
        gyre("train --data @/data --features @/x.npy --epochs 2 --out @/run --json")
                .json();
        gyre("predict --data @/data --features @/x.npy --from @/run --inputs --out @/inputs.npy --json")
                .json();
        gyre("predict --data @/data --from @/run --out @/p.csv").assertMistake("--features FILE.npy");
        gyre("predict --data @/data --features @/x.npy --from @/run --logits --out @/x.npy")
                .assertMistake("one of the inputs");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"odd|such as fraud=10", "odd=0|above 0", "odd=1,odd=2|a weight each", "Odd=2|not among the classes"
            })
    void badClassWeightsAreRefused(String weights, String cause) {
        gyre("train --data @/data --ignore name --class-weight " + weights).assertMistake(cause);
    }
}
