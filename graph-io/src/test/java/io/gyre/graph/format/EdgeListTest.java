package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.ids;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest {
    private static final LoadOptions DIRECTED = LoadOptions.defaults().withDirected(true);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2\n10,2\n",
                "10,2\n1,2",
                "\uFEFF1,2\r\n10,2\r\n",
                "1,2\r10,2\r",
                "1;2\n10;2\n",
                "1\t2\n10\t2\n",
                "1 2\n10 2\n",
                "  1   2 \r\n 10   2\r\n",
                "1, 2\n10, 2\n",
                "1,\t2\n10,\t2\n",
                "1,2\t\n10,2\t\n",
                "\n1,2,\n,,\n \n10,2,\n\n",
                "\"1\",\"2\"\r\n\"10\",\"2\"\r\n",
                "\"1\";\"2\"\n\"10\";\"2\"",
                "node_1,node_2\n1,2\n10,2\n",
                "payer payee\n1 2\n10 2\n",
                "TARGET,Source\n2,1\n2,10\n",
                "time,source,target\n5,1,2\n6,10,2\n",
                ",0,1\n0,1,2\n1,10,2\n"
            })
    void everySpellingGivesTheSameGraph(String text) throws IOException {
        Dataset data = open(text, DIRECTED);
        assertEquals(List.of("1", "2", "10"), ids(data));
        assertEquals("1>2 10>2", entries(data));
    }

    @Test
    void tellsAHeaderFromAnEdgeAmongTextIds() throws IOException {
        assertEquals("a>b b>c", entries(open("a,b\nb,c\n", DIRECTED)));
        assertEquals("#java>c", entries(open("from,to\n#java,c\n", DIRECTED)));
        assertEquals("node1>node2 node2>node3", entries(open("node1,node2\nnode2,node3\n", DIRECTED)));
        assertEquals("Lee, A>Roe, B", entries(open("source;target\nLee, A;Roe, B\n", DIRECTED)));
        assertRefused(() -> open("a,b\nc,d\n", DIRECTED), "line 1", "a header or an edge");
        assertRefused(() -> open("dst,src\n1,2\n", DIRECTED), "line 1", "target first");
        assertEquals(
                "2>1", entries(open("dst,src\n1,2\n", DIRECTED.withSource("src").withTarget("dst"))));
    }

    @Test
    void usesWeightsOnlyWhenAsked() throws IOException {
        String text = "source,target,weight\na,b,2\na,b,.5\n";
        assertEquals(
                "b>a:2.5 a>b:2.5", entries(open(text, LoadOptions.defaults().withWeighted(true))));
        assertEquals("a>b", entries(open(text, DIRECTED)));
        assertNoted(open(text, DIRECTED), "--weighted");
        assertRefused(() -> open(text + "b,c,inf\n", DIRECTED.withWeighted(true)), "line 4", "not finite");
        assertRefused(() -> open("1,2\n", DIRECTED.withWeighted(true)), "--weighted");
        assertRefused(() -> open(text, DIRECTED.withWeight("amount")), "\"amount\"");
    }

    @Test
    void notesIdsThatLookDamaged() throws IOException {
        assertNoted(open("1,2\n2.0,3\n", DIRECTED), "\"2\" and \"2.0\"");
        assertNoted(open("1,2\n2,NaN\n", DIRECTED), "\"NaN\"");
        assertEquals(List.of(), open("1,2\n2,3\n", DIRECTED).notes());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|line 1|empty",
                "source,target/|line 1|no edge",
                "1,2//3/|line 3|1 cell",
                "1,2/3,4,5/|line 2|3 cells",
                "1,2,0.5/|line 1|--source",
                "source,weight/1,2/|line 1|--target",
                "1,2/,3/|line 2|empty",
                "My edges/1,2/2,3/|line 1|title",
                "1 2/# more/|line 2|comment",
                "from,to/1,2/from,to/|line 3|repeated",
                "1,2/2,\"3/3,4/|line 2|never closed",
                "1,2/2,\"3|line 2|never closed",
                "source,target,note/1,2,\"x/2,3,y/|line 2|never closed",
                "source,target,note/1,2,\"x/y\"/2/|line 4|1 cell",
                "1,2/2,\"3\"4\"/|line 2|quote"
            })
    void refusesMalformedTextByLine(String lines, String line, String cause) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            assertRefused(() -> open(lines.replace("/", lineEnd), DIRECTED), "links.txt " + line + ":", cause);
        }
    }

    @Test
    void refusesOtherEncodings() throws IOException {
        Path file = Files.writeString(folder.resolve("links.csv"), "from,to\nRené,Renè\n", StandardCharsets.ISO_8859_1);
        assertRefused(() -> Datasets.open(file), "line 2", "UTF-8");
        Files.writeString(file, "1,2\n", StandardCharsets.UTF_16);
        assertRefused(() -> Datasets.open(file), "UTF-16");
    }

    @Test
    void refusesGzipThatIsCutAnywhere() throws IOException {
        String text = IntStream.range(0, 20_000)
                .mapToObj(node -> node + "," + (node + 1) + "\n")
                .collect(Collectors.joining());
        Path file = write(folder.resolve("links.csv.gz"), text);
        assertEquals(40_000, Datasets.open(folder).graph().edges());
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {2, 10, 500, whole.length / 2, whole.length - 9, whole.length - 1}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertRefused(() -> Datasets.open(file), "links.csv.gz", "cut short");
        }
    }

    @Test
    void refusesMissingFilesAndOptionsOfNodeTables() {
        assertRefused(() -> Datasets.open(folder.resolve("absent.csv")), "absent.csv", "no such file");
        assertRefused(() -> Datasets.tables(folder.resolve("absent.csv"), null, DIRECTED), "no such file");
        assertRefused(() -> Datasets.tables(folder, null, DIRECTED), "a folder");
        assertRefused(() -> Datasets.open(folder), "edges.csv");
        assertRefused(() -> open("1,2\n", DIRECTED.withLabel("kind")), "--label");
    }

    @Property(seed = "1", tries = 300)
    void anyTextLoadsOrIsRefusedInOneLine(@ForAll long seed) throws IOException {
        String alphabet = "112ab,,;\t \"\r\n\n#.";
        String text = new SplittableRandom(seed)
                .ints(Math.floorMod(seed, 16), 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
        Path file = write(Files.createTempFile("edges", ".csv"), text);
        try {
            assertTrue(Datasets.open(file).graph().sources().length > 0);
        } catch (InputException e) {
            assertTrue(e.getMessage().matches(".* line \\d+: .*"), e.getMessage());
        } finally {
            Files.delete(file);
        }
    }

    private Dataset open(String text, LoadOptions options) throws IOException {
        return Datasets.open(write(folder.resolve("links.txt"), text), options);
    }
}
