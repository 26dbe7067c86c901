package io.gyre.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published counts of public graphs, read from the folder that GYRE_TEST_DATA names. */
class RealGraphsTest {
    @ParameterizedTest
    @CsvSource({
        "cora-ogb, 2708, 10556, 0, 1433, 49216, 7, 140",
        "citeseer-ogb, 3327, 9104, 124, 3703, 105165, 6, 120",
        "pubmed-ogb, 19717, 88648, 3, 500, 988031, 3, 60",
        "amazon-photo-ogb, 7650, 238162, 1, 745, 1979909, 8, 0",
        "blogcatalog-ogb, 10312, 667966, 0, 0, 0, 39, 0",
        "minesweeper, 10000, 78804, 0, 7, 10000, 2, 5000",
        "chameleon-filtered, 890, 17708, 0, 2325, 9903, 5, 409",
        "chameleon-filtered/chameleon_filtered.npz, 890, 17708, 0, 2325, 9903, 5, 409",
        "cora-linqs, 2708, 10556, 0, 1433, 49216, 7, 0",
        "citeseer-linqs, 3327, 9104, 124, 3703, 105165, 6, 0",
        "cora-npz, 2708, 10556, 0, 1433, 49216, 7, 0",
        "cora-neutronstar, 2708, 10556, 0, 1433, 49216, 7, 1605",
        "cora-neutronstar/cora.2708.edge.self, 2708, 10556, 2708, 1433, 49216, 7, 1605",
        "as20-snap, 6474, 25144, 1323, 0, 0, 0, 0",
        "jagmesh7-mtx, 1138, 6312, 1138, 0, 0, 0, 0",
        "zenios-mtx, 2873, 24318, 2873, 0, 0, 0, 0",
        "west0067-mtx, 67, 574, 2, 0, 0, 0, 0",
        "gd01b-mtx, 18, 52, 2, 0, 0, 0, 0",
        "hep-th-metis, 8361, 31502, 0, 0, 0, 0, 0",
        "lesmis-metis, 77, 508, 0, 0, 0, 0, 0",
        "artist, 50515, 1638180, 216, 0, 0, 0, 0"
    })
    void hasTheKnownCounts(
            String name, int nodes, int edges, int loops, int columns, int nonZeros, int classes, int train) {
        String folder = System.getenv("GYRE_TEST_DATA");
        assumeTrue(folder != null, "GYRE_TEST_DATA is not set");
        Dataset data = Datasets.open(Path.of(folder, name));
        float[] values = data.features().values();
        assertEquals(
                List.of(nodes, edges, loops, columns, nonZeros, classes, train),
                List.of(
                        data.graph().nodes(),
                        data.graph().edges(),
                        data.graph().selfLoops(),
                        data.features().columns(),
                        (int) IntStream.range(0, values.length)
                                .filter(i -> values[i] != 0)
                                .count(),
                        data.labels().names().size(),
                        data.split().map(split -> split.train().length).orElse(0)));
    }
}
