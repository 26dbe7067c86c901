package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndptrFormatTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"g.dgl.indptr", "g.dgl.indices", "g.dgl", ""})
    void opensByEitherFileTheStemOrTheFolder(String name) throws IOException {
        put("g.dgl.indptr", 0, 3, 3, 3);
        put("g.dgl.indices", 2, 1, 2);
        Path path = folder.resolve(name);
        assertEquals(
                "1>0 2>0", entries(Datasets.open(path, LoadOptions.defaults().withDirected(true))));
        assertEquals("1>0 2>0 0>1 0>2", entries(Datasets.open(path)));
    }

    @Test
    void refusesDamage() throws IOException {
        Path path = put("g.indptr", 0, 1, 2);
        assertRefused(() -> Datasets.open(path), "g.indices", "no such file");
        put("g.indices", 1);
        assertRefused(() -> Datasets.open(path), "g.indptr", "number of sources, 1");
        put("g.indices", 1, 2);
        assertRefused(() -> Datasets.open(path), "g.indices", "2->1", "0 to 1");
        put("g.indptr", 0, 9, 2);
        assertRefused(() -> Datasets.open(path), "row 0");
        put("g.indptr");
        assertRefused(() -> Datasets.open(path), "no nodes");
        Files.write(path, new byte[7]);
        assertRefused(() -> Datasets.open(path), "7 bytes");
    }

    private Path put(String name, int... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        return Files.write(folder.resolve(name), bytes.array());
    }
}
