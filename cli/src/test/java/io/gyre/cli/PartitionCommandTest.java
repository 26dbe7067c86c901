package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionCommandTest {

    @TempDir
    Path folder;

    /** Two triangles and a bridge, with no features or labels. */
    @BeforeEach
    void writeEdges() throws IOException {
        Files.writeString(folder.resolve("edges.csv"), "source,target\na,b\nb,c\nc,a\nc,x\nx,y\ny,z\nz,x\n");
    }

    private Result partition(String options) {
        return Result.of(folder, "partition --data @/edges.csv " + options);
    }

    @Test
    void writesPartsUnderTheUsersIds() throws IOException {
        JsonNode json = partition("--method metis --parts 2 --seed 5 --out @/p.csv --json")
                .json();
        assertEquals(1, json.get("edgeCut").asLong());
        assertEquals(1.0, json.get("imbalance").asDouble());
        assertTrue(json.get("seconds").isNumber());
        String written = Files.readString(folder.resolve("p.csv"));
        assertTrue(
                Set.of("id,part\na,0\nb,0\nc,0\nx,1\ny,1\nz,1\n", "id,part\na,1\nb,1\nc,1\nx,0\ny,0\nz,0\n")
                        .contains(written),
                written);
    }

    @Test
    void summarisesInOneLine() {
        String out = partition("--parts 2 --out @/p.csv").out();
        assertEquals(1, out.lines().count());
        assertTrue(out.contains("edge cut 1, imbalance 1.000"), out);
    }

    @ParameterizedTest
    @CsvSource({
        "--parts 7 --out @/p.csv, from 1 to 6",
        "--parts 2 --method magic --out @/p.csv, magic",
        "--parts 2 --out @/edges.csv, one of the inputs"
    })
    void refusesMistakesInOneSentence(String options, String hint) {
        partition(options).assertMistake(hint);
        assertFalse(Files.exists(folder.resolve("p.csv")));
    }

    @Test
    void replacesItsOwnOutputInASubfolderOfTheData() throws IOException {
        assertEquals(
                partition("--parts 2 --out @/out/p.csv --json").json().get("edgeCut"),
                partition("--parts 2 --out @/out/p.csv --json").json().get("edgeCut"));
    }
}
