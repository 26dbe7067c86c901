package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.ids;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.LoadOptions.UnknownNodes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    private static final LoadOptions DIRECTED = LoadOptions.defaults().withDirected(true);
    private static final String EDGES = "source,target\na,b\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,label,split,x,y\nb,10,train,1,2.5\na,9,test,-3,0\nc,,,0,1e3\n",
                "\uFEFFID;Label;Split;x;y;\r\nb;10;Train;1;2.5;\r\n;;;;;\r\na;9;TEST;-3;0;\r\nc;;;0;1000;",
                ",id,label,split,x,y\n0,b,10.0,train,1,2.5\n1,a,9,test,-3,0\n2,c,NaN,,0,1e3\n",
                "x\tlabel\ty\tsplit\tid\n1\t10\t2.5\ttrain\t\" b \"\n-3\t9\t0\ttest\ta\n0\t\t1e3\t\tc\n"
            })
    void everySpellingGivesTheSameNodes(String nodes) throws IOException {
        Dataset data = open(EDGES, nodes, DIRECTED);
        assertEquals(List.of("b", "a", "c"), ids(data));
        assertEquals("a>b", entries(data));
        assertEquals(List.of("x", "y"), data.features().names());
        assertArrayEquals(new float[] {1, 2.5f, -3, 0, 0, 1000}, data.features().values());
        assertEquals(List.of("9", "10"), data.labels().names());
        assertArrayEquals(new int[] {1, 0, -1}, ((Labels.Classes) data.labels()).classes());
        assertArrayEquals(new int[] {0}, data.split().orElseThrow().train());
        assertArrayEquals(new int[] {1}, data.split().orElseThrow().test());
        assertTrue(data.hasNodeTable());
    }

    @Test
    void aNodeTableAloneIsNotAnEdgeList() throws IOException {
        Path nodes = write(folder.resolve("nodes.csv"), "id,x\n1,2\n2,1\n");
        assertRefused(() -> Datasets.open(folder), "edges.csv", "no such file");
        assertRefused(() -> Datasets.open(nodes), "no column \"source\"");
    }

    @Test
    void idsMayBeSparseAndLarge() throws IOException {
        Dataset data = open("10,70\n5000000000,70\n", "id,x\n10,1\n70,2\n5000000000,4\n", DIRECTED);
        assertEquals(3, data.graph().nodes());
        assertEquals("10>70 5000000000>70", entries(data));
    }

    @Test
    void readsThousandsOfColumns() throws IOException {
        String row = IntStream.range(0, 20_000).mapToObj(column -> "," + column).collect(Collectors.joining());
        Dataset data = open(EDGES, "id" + row + "\na" + row + "\nb" + row, DIRECTED);
        assertEquals(19_999, data.features().values()[39_999]);
    }

    @Test
    void unknownNodesAreRefusedAddedOrDropped() throws IOException {
        String edges = EDGES + "z,a\nb,x9\n";
        String nodes = "id,label,x\na,no,1\nb,yes,2\n";
        assertRefused(() -> open(edges, nodes, DIRECTED), "edges.csv line 3: node \"z\" is not in nodes.csv");
        assertEquals("a>b", entries(open(edges, nodes, DIRECTED.withUnknownNodes(UnknownNodes.DROP))));
        Dataset added = open(edges, nodes, DIRECTED.withUnknownNodes(UnknownNodes.ADD));
        assertEquals(List.of("a", "b", "x9", "z"), ids(added));
        assertEquals("z>a a>b b>x9", entries(added));
        assertArrayEquals(
                new float[] {1, 2, Float.NaN, Float.NaN}, added.features().values());
        assertFalse(added.labels().known(3));
    }

    @Test
    void idsOfDigitsAreTextToo() throws IOException {
        List<String> ids = List.of("0", "00", "7", "07", "17", "999999999999999999", "1", "18446744073709551617");
        String edges =
                ids.stream().map(id -> id + "," + id + "\n").collect(Collectors.joining("", "source,target\n", ""));
        Dataset data = open(edges, "id\n" + String.join("\n", ids), DIRECTED);
        assertEquals(ids.stream().map(id -> id + ">" + id).collect(Collectors.joining(" ")), entries(data));
    }

    @Test
    void edgesKeepTheirWeightsAndLinesAcrossBatchesOfLookups() throws IOException {
        int repeats = EdgeEnds.BATCH + 3;
        String edges = "source,target,weight\n" + "a,b,1\n".repeat(repeats) + "z,a,%s\nb,a,2\nz,b,4\n";
        String nodes = "id\na\nb\n";
        LoadOptions options = DIRECTED.withWeighted(true);

        Dataset dropped = open(edges.formatted("none"), nodes, options.withUnknownNodes(UnknownNodes.DROP));
        assertArrayEquals(new float[] {2, repeats}, dropped.graph().weights());
        Dataset added = open(edges.formatted("3"), nodes, options.withUnknownNodes(UnknownNodes.ADD));
        assertArrayEquals(new float[] {2, 3, repeats, 4}, added.graph().weights());
        assertRefused(
                () -> open(edges.formatted("3") + "a\n", nodes, options),
                "edges.csv line " + (repeats + 2) + ": node \"z\" is not in nodes.csv");
    }

    @Test
    void optionsChooseColumnsByName() throws IOException {
        String nodes = "key,kind,town,x,y\na,NA,Oslo,1,2\nb,EU,Rome,3,4\n";
        LoadOptions options = DIRECTED.withId("key").withLabel("kind");
        Dataset data = open(EDGES, nodes, options.withFeatures(List.of("y", "x")));
        assertArrayEquals(new float[] {2, 1, 4, 3}, data.features().values());
        assertEquals(List.of("EU", "NA"), data.labels().names());
        assertEquals(
                List.of("town", "x", "y"),
                open(EDGES, nodes, options).features().names());
        assertEquals("0>1", entries(Datasets.graph(folder.toString(), options)));
        assertRefused(() -> open(EDGES, nodes, options.withFeatures(List.of("z"))), "no column \"z\"");
        assertRefused(() -> open(EDGES, nodes, options.withFeatures(List.of("kind"))), "labels");
        assertRefused(() -> open(EDGES, nodes, options.withLabel("class")), "no column \"class\"");
    }

    @Test
    void predictionNeitherNeedsNorReadsLabels() throws IOException {
        LoadOptions options = DIRECTED.withLabel("kind").withLabelled(false);
        for (String nodes : List.of("id,x\na,1\nb,2\n", "id,kind,split,x\na,7,tomorrow,1\nb,8,?,2\n")) {
            Dataset data = open(EDGES, nodes, options);
            assertArrayEquals(new float[] {1, 2}, data.features().values());
            assertInstanceOf(Labels.None.class, data.labels());
            assertEquals(Optional.empty(), data.split());
        }
    }

    @Test
    void notesWhatMayBeAMistake() throws IOException {
        Dataset data = open(EDGES, "id,label,split\na,Yes,train\nb,yes,train\nTotal,,test\n", DIRECTED);
        assertArrayEquals(new int[0], data.split().orElseThrow().test());
        assertNoted(data, "no label: 1");
        assertNoted(data, "\"Yes\" and \"yes\"");
        assertNoted(data, "\"Total\" on line 4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id,x/a,1/b,2/a,3|line 4|already on line 2",
                "id,x/a,1/b|line 3|1 cell",
                "id,x/a,1e39|line 2|too large",
                "id,x/a,1,5|line 2|decimal comma",
                "id,x,x/a,1,2|line 1|several columns",
                "id,,x/a,1,2|line 2|no name",
                "name,x/a,1|line 1|--id",
                "id,x/,1|line 2|id is empty",
                "id,split/a,later|line 2|train, valid, test",
                "id,label/a,1/id,label|line 3|repeated",
                "id,x/|line 1|no node"
            })
    void refusesMalformedNodesByLine(String lines, String line, String cause) {
        assertRefused(() -> open(EDGES, lines.replace('/', '\n'), DIRECTED), "nodes.csv.gz " + line + ":", cause);
    }

    private Dataset open(String edges, String nodes, LoadOptions options) throws IOException {
        write(folder.resolve("edges.csv"), edges);
        write(folder.resolve("nodes.csv.gz"), nodes);
        return Datasets.open(folder, options);
    }
}
