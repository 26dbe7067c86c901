package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OgbFormatTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeThreeNodes() throws IOException {
        put("raw/num-node-list", "3");
        put("raw/num-edge-list", "1");
        put("raw/edge", "0,1");
        put("raw/node-feat", "1,2/3,4/5,6");
        put("raw/node-label", "2.0/nan/0");
        put("split/time/train", "2");
        put("split/time/valid", "0");
        put("split/time/test", "1");
    }

    @Test
    void readsEveryPart() {
        Dataset data = Datasets.open(folder);
        assertEquals("1>0 0>1", entries(data));
        assertArrayEquals(new float[] {1, 2, 3, 4, 5, 6}, data.features().values());
        assertEquals(List.of("0", "1", "2"), data.labels().names());
        assertArrayEquals(new int[] {2, -1, 0}, ((Labels.Classes) data.labels()).classes());
        assertArrayEquals(new int[] {2}, data.split().orElseThrow().train());
        assertArrayEquals(new int[0], data.split().orElseThrow().test());
    }

    @Test
    void readsSeveralLabelsForEachNode() throws IOException {
        put("raw/node-label", "1,0/nan,nan/0,0");
        assertArrayEquals(
                new float[] {1, 0, Float.NaN, Float.NaN, 0, 0},
                ((Labels.Multi) Datasets.open(folder).labels()).values());
    }

    @Test
    void skipsTheFilesThatAreNotNeeded() throws IOException {
        put("raw/node-label", "broken");
        put("split/time/test", "broken");
        assertEquals(
                2,
                Datasets.open(folder, LoadOptions.defaults().withLabelled(false))
                        .features()
                        .columns());
        put("raw/node-feat", "broken");
        assertEquals(
                "0>1",
                entries(Datasets.graph(folder.toString(), LoadOptions.defaults().withDirected(true))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "raw/edge|0,3|line 1: edge \"0->3\" is out of range (use node numbers from 0 to 2",
                "raw/edge|-1,0|line 1: edge \"-1->0\"",
                "raw/edge|0,1/1,2|has 2 edges, but num-edge-list says 1",
                "raw/num-node-list|3/4|line 2: the data set has several graphs",
                "raw/node-feat|1,2/3,4|line 2: the file ends after 2 rows",
                "raw/node-feat|1/2/3/4|line 4: there are more rows",
                "raw/node-feat|1,2/3,nan/5,6|line 2: column 2",
                "raw/node-feat|''|empty",
                "raw/node-label|0/1.5/1|line 2",
                "raw/node-label|0,1/1,nan/1,1|line 2: only some",
                "split/time/test|2|line 1: node 2 is already",
                "split/time/test|3|from 0 to 2"
            })
    void refusesDamageByFileAndLine(String file, String lines, String cause) throws IOException {
        Path damaged = put(file, lines);
        assertRefused(() -> Datasets.open(folder), damaged.toString(), cause);
    }

    @Test
    void refusesTooManyFeaturesBeforeAllocatingThem() throws IOException {
        put("raw/num-node-list", "110000");
        put("raw/node-feat", "0,".repeat(20_000));
        assertRefused(() -> Datasets.open(folder), "node-feat.csv.gz", "110000 x 20000", "2^31");
    }

    @Test
    void refusesMissingFilesAndOptionsOfTables() throws IOException {
        assertRefused(() -> Datasets.open(folder, LoadOptions.defaults().withLabel("y")), "--label");
        assertRefused(() -> Datasets.open(folder, LoadOptions.defaults().withWeighted(true)), "--weighted");
        Files.delete(folder.resolve("split/time/valid.csv.gz"));
        assertRefused(() -> Datasets.open(folder), "valid.csv", "no such file");
    }

    @Test
    void sumsEdgeFeaturesOnlyWhereNodesHaveNone() throws IOException {
        put("raw/edge-feat", "broken");
        assertNoted(Datasets.open(folder), "are not used");
        putEdgeFeatures("1,10/2,20/4,40");
        Dataset data = Datasets.open(folder);
        assertNoted(data, "the sum of its incoming edges");
        assertArrayEquals(new float[] {1, 10, 3, 30, 6, 60}, data.features().values());
        assertArrayEquals(
                new float[] {0, 0, 3, 30, 4, 40},
                Datasets.open(folder, LoadOptions.defaults().withDirected(true))
                        .features()
                        .values());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1/2|line 2: the file ends after 2 rows",
                "1/2/3/4|line 4: there are more rows than the 3 edges",
                "1/2,2/3|line 2: the row has 2 cells",
                "1/inf/3|line 2: column 1",
                "3e38/3e38/0|the sum of column 1 for node 1 is too large"
            })
    void refusesEdgeFeaturesThatDoNotFit(String lines, String cause) throws IOException {
        putEdgeFeatures(lines);
        assertRefused(() -> Datasets.open(folder), "edge-feat.csv.gz", cause);
    }

    private void putEdgeFeatures(String lines) throws IOException {
        Files.delete(folder.resolve("raw/node-feat.csv.gz"));
        put("raw/num-edge-list", "3");
        put("raw/edge", "0,1/2,1/2,2");
        put("raw/edge-feat", lines);
    }

    private Path put(String name, String lines) throws IOException {
        return write(folder.resolve(name + ".csv.gz"), lines.replace('/', '\n'));
    }
}
