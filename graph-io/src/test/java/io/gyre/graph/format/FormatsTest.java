package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.ids;
import static io.gyre.graph.Fixtures.write;
import static io.gyre.graph.format.Sample.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
    private static final LoadOptions DIRECTED = LoadOptions.defaults().withDirected(true);

    @TempDir
    Path folder;

    private Dataset open(String name, String lines, LoadOptions options) throws IOException {
        return Datasets.open(write(folder.resolve(name), lines.replace("/", "\r\n")), options);
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void eachIsRecognisedFromItsFolderGzippedOrNot(Sample sample) throws IOException {
        sample.writeTo(folder);
        Dataset data = Datasets.open(folder, DIRECTED);
        assertEquals(sample == Sample.SNAP ? 4 : 5, data.graph().nodes());
        assertEquals(sample == Sample.METIS ? "1>0 0>1 2>1 3>1 1>2 1>3" : "0>1 3>1 1>2", entries(data.graph()));
        assertEquals(6, Datasets.open(folder).graph().edges());
        if (sample.featured) {
            assertArrayEquals(Sample.FEATURES, data.features().values());
            assertArrayEquals(Sample.CLASSES, ((Labels.Classes) data.labels()).classes());
            assertInstanceOf(
                    Labels.None.class,
                    Datasets.open(folder, DIRECTED.withLabelled(false)).labels());
        }
        boolean split = sample.featured
                && !List.of(Sample.BENCHMARK, Sample.HETEROPHILOUS, Sample.LINQS)
                        .contains(sample);
        assertEquals(split, Sample.contents(data).endsWith("[[0, 1], [2], [3]]"));
        Sample.gzipAll(folder);
        assertEquals(Sample.contents(data), Sample.contents(Datasets.open(folder, DIRECTED)));
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void eachNamesAllThatItReadsAndNoResultBesideIt(Sample sample) throws IOException {
        sample.writeTo(folder);
        List<Path> named = Datasets.files(folder);
        for (Path file : Sample.files(folder)) {
            assertTrue(named.stream().anyMatch(file::startsWith), file + " is not in " + named);
        }
        Path scores = write(folder.resolve("scores.csv"), "id,prediction,score");
        assertFalse(Datasets.files(folder).stream().anyMatch(scores::startsWith));
    }

    @Test
    void matrixMarketAndMetisCountFromOneAndHaveWeights() throws IOException {
        LoadOptions weighted = DIRECTED.withWeighted(true);
        String skew = "%%MatrixMarket matrix coordinate integer skew-symmetric/2 2 1/2 1 3";
        assertEquals("2>1:3.0 1>2:-3.0", entries(open("a.txt", skew, weighted)));
        assertNoted(open("a.txt", skew, DIRECTED), "--weighted");
        assertEquals(
                "1>1:2.0",
                entries(open("b.mtx", "%%MatrixMarket matrix coordinate real symmetric/1 1 1/1 1 2", weighted)));
        assertEquals("2>1:7.0 1>2:7.0", entries(open("c.graph", "2 1 011 2/5 5 2 7/% note/6 6 1 7", weighted)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.mtx|%%MatrixMarket matrix array real general/1 1/5|line 1|coordinate",
                "a.mtx|%%MatrixMarket matrix coordinate pattern general/2 3 1/1 1|line 2|square",
                "a.mtx|%%MatrixMarket matrix coordinate pattern general/2 2 1/0 1|line 3|1 to 2",
                "a.mtx|%%MatrixMarket matrix coordinate pattern general/2 2 2/1 2|line 3|1 of 2",
                "a.mtx|%%MatrixMarket matrix coordinate pattern general/2 2 1/1 2/2 1|line 4|more than",
                "a.graph|3 2/2/1|line 3|3 nodes and 2 edges",
                "a.graph|3 1/2/3//|line 4|only one of its ends",
                "a.graph|2 1 1/2/1|line 2|code",
                "a.graph|0 1/1 2|line 1|edge list",
                "a.txt|# Nodes: 3 Edges: 2/x y/y y/y|line 4|1 cell",
                "a.txt|# Nodes: 3 Edges: 3/a b/b c|line|2 of the 3 edges",
                "a.txt|# Nodes: 3 Edges: 3/1 2/2 3|a.txt|2 of the 3 edges"
            })
    void refusesTextThatBreaksItsFormat(String name, String lines, String place, String cause) {
        assertRefused(() -> open(name, lines, DIRECTED), place, cause);
    }

    @Test
    void theLastCommentNamesFurtherColumns() throws IOException {
        String lines = "# signed/# FromNodeId\tToNodeId\tSign/1\t2\t-1";
        assertRefused(() -> open("a.txt", lines, DIRECTED), "line 2", "\"FromNodeId\"", "--source");
        assertEquals(
                "1>2",
                entries(open("a.txt", lines, DIRECTED.withSource("FromNodeId").withTarget("ToNodeId"))));
    }

    @Test
    void linqsAddsOrDropsPapersThatItDoesNotList() throws IOException {
        write(folder.resolve("g.content"), "a 1 x\nb 2 y\n");
        Path cites = write(folder.resolve("g.cites"), "a b\na z\n");
        assertEquals("b>a z>a", entries(Datasets.open(cites, DIRECTED)));
        assertArrayEquals(new float[] {1, 2, 0}, Datasets.open(cites).features().values());
        assertEquals("b>a", entries(Datasets.open(cites, DIRECTED.withUnknownNodes(LoadOptions.UnknownNodes.DROP))));
    }

    @Test
    void namesAndMultipleLabelsAreKept() throws IOException {
        Map<String, byte[]> members = new HashMap<>(
                Map.of("node_names", NumpyFiles.unicode("zoë", "b"), "class_names", NumpyFiles.unicode("p", "q")));
        for (String prefix : List.of("adj_", "labels_")) {
            Map.of("shape", vector(2, 2), "data", vector(1), "indices", vector(1), "indptr", vector(0, 1, 1))
                    .forEach((key, member) -> members.put(prefix + key, member));
        }
        Sample.npz(folder.resolve("one/g.npz"), members);
        Dataset data = Datasets.open(folder.resolve("one"));
        assertEquals(List.of("zoë", "b"), ids(data));
        assertEquals(List.of("p", "q"), data.labels().names());
        assertArrayEquals(new float[] {0, 1, 0, 0}, ((Labels.Multi) data.labels()).values());

        Sample.NEUTRON.writeTo(folder.resolve("two"));
        write(folder.resolve("two/g.label"), "0 2 0 1\n1 0\n2 1 1\n3 0\n4 0\n");
        Sample.SAINT.writeTo(folder.resolve("three"));
        write(
                folder.resolve("three/class_map.json"),
                "{\"0\": [1, 1], \"1\": [0, 0], \"2\": [0, 1.0], \"3\": [0, 0], \"4\": [0, 0]}");
        for (String name : List.of("two", "three")) {
            assertArrayEquals(
                    new float[] {1, 1, 0, 0, 0, 1, 0, 0, 0, 0},
                    ((Labels.Multi) Datasets.open(folder.resolve(name)).labels()).values());
        }
    }

    /** Quotes keep a list from the fast reader. The longest spans several blocks. */
    @Test
    void theFastReaderGivesWhatTheGeneralOneDoes() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 40; round++) {
            int[] ends = random.ints(round == 0 ? 600_000 : 2 + 2 * round, 0, round == 0 ? 90_000 : 2 << (round % 20))
                    .toArray();
            String separator = List.of(",", "\t", " ", " ; ").get(round % 4);
            Function<String, String> list = quote -> IntStream.range(0, ends.length / 2)
                    .mapToObj(edge -> quote + ends[2 * edge] + quote + separator + ends[2 * edge + 1])
                    .collect(Collectors.joining("/"));
            LoadOptions options = LoadOptions.defaults().withDirected(round % 3 == 1);
            assertEquals(
                    Sample.contents(open("a.txt", list.apply("\""), options)),
                    Sample.contents(open("a.txt", list.apply(""), options)));
            assertTrue(NumberedEdgeList.read("a", folder.resolve("a.txt"), new Request(options, false))
                    .isPresent());
        }
        assertEquals(List.of("07", "7"), ids(open("a.txt", "7,07", DIRECTED)));
    }

    @Property(seed = "1", tries = 2000)
    void pairsOfAnyLengthAreParsed(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] pair = {
            random.nextInt(Integer.MAX_VALUE - 10) >> random.nextInt(32),
            random.nextInt(Integer.MAX_VALUE - 10) >> random.nextInt(32)
        };
        String line = pair[0] + "," + pair[1] + "\n";
        int[] found = new int[2];
        assertEquals(
                2,
                new PairParser((line + "99999999").getBytes(StandardCharsets.US_ASCII), true)
                        .parse(line.length(), found));
        assertArrayEquals(pair, found);
    }
}
