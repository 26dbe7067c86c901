package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.ids;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.output.Npy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatureFileTest {
    private static final float[] VALUES = {1, 2, 3, 4, 5, 6};

    @TempDir
    Path folder;

    private Path matrix(String name) {
        Npy.write(folder.resolve(name), VALUES, 3, 2);
        return folder.resolve(name);
    }

    @Test
    void besideAnEdgeListItsRowsAreTheNodes() throws IOException {
        LoadOptions options = LoadOptions.defaults().withFeatureFile(matrix("x.npy"));
        Dataset data = Datasets.open(write(folder.resolve("links.txt"), "2 0\n"), options);
        assertEquals(List.of("0", "1", "2"), ids(data));
        assertArrayEquals(VALUES, data.features().values());
        assertRefused(
                () -> Datasets.open(write(folder.resolve("links.txt"), "2 0\n1 3\n"), options),
                "line 2",
                "nodes 0 to 2");
        assertRefused(() -> Datasets.open("synthetic:small", options), "x.npy", "3000 nodes");
    }

    @Test
    void besideANodeTableItFollowsItsRows() throws IOException {
        Path file = matrix("features.npy");
        write(folder.resolve("edges.csv"), "source,target\n");
        write(folder.resolve("nodes.csv"), "id,label\nc,1\na,0\nb,\n");
        assertArrayEquals(VALUES, Datasets.open(folder).features().values());
        write(folder.resolve("nodes.csv"), "id,x\nc,7\na,8\nb,9\n");
        assertNoted(Datasets.open(folder), "features.npy is not used");
        assertArrayEquals(
                VALUES,
                Datasets.open(folder, LoadOptions.defaults().withFeatureFile(file))
                        .features()
                        .values());
        write(folder.resolve("nodes.csv"), "id\n0\n2\n1\n");
        assertRefused(() -> Datasets.open(folder), "features.npy", "sort both by id");
    }
}
