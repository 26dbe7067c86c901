package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    /** Two triangles and a bridge, with no features or labels. */
    @BeforeEach
    void writeEdges() throws IOException {
        Files.writeString(folder.resolve("edges.csv"), "source,target\na,b\nb,c\nc,a\nc,x\nx,y\ny,z\nz,x\n");
    }

    private int partition(String options) {
        String[] arguments = Stream.of(("partition --data @/edges.csv " + options).split(" ", -1))
                .map(word -> word.replace("@", folder.toString()))
                .toArray(String[]::new);
        return Gyre.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    @Test
    void writesPartsUnderTheUsersIds() throws IOException {
        assertEquals(0, partition("--method metis --parts 2 --seed 5 --out @/p.csv --json"), err::toString);
        JsonNode json = new ObjectMapper().readTree(out.toString());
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
        assertEquals(0, partition("--parts 2 --out @/p.csv"), err::toString);
        assertEquals(1, out.toString().lines().count());
        assertTrue(out.toString().contains("edge cut 1, imbalance 1.000"), out::toString);
    }

    @ParameterizedTest
    @CsvSource({
        "--parts 7 --out @/p.csv, from 1 to 6",
        "--parts 2 --method magic --out @/p.csv, magic",
        "--parts 2 --out @/edges.csv, one of the inputs"
    })
    void refusesMistakesInOneSentence(String options, String hint) {
        assertEquals(2, partition(options));
        assertEquals(1, err.toString().lines().count());
        assertTrue(err.toString().contains(hint), err::toString);
        assertFalse(Files.exists(folder.resolve("p.csv")));
    }
}
