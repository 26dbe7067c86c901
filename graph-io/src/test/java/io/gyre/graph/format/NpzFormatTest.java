package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.write;
import static io.gyre.graph.format.NumpyFiles.doubles;
import static io.gyre.graph.format.NumpyFiles.header;
import static io.gyre.graph.format.NumpyFiles.npy;
import static io.gyre.graph.format.NumpyFiles.npz;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpzFormatTest {
    private static final LoadOptions SECOND = LoadOptions.defaults().withSplit(1);
    private static final byte[] PICKLE = npy(1, header("|O", false, "(3,)"), new byte[] {'N', '.'});

    private final Map<String, byte[]> arrays = new TreeMap<>(Map.of(
            "edges", doubles(true, "(2, 2)", 0, 2, 1, 1),
            "node_features", doubles(false, "(3, 2)", 1, 2, 3, 4, 5, 6),
            "node_labels", doubles(false, "(3,)", 1, 0, 1),
            "train_masks", doubles(true, "(2, 3)", 1, 0, 0, 1, 0, 1),
            "val_masks", doubles(false, "(2, 3)", 0, 1, 0, 0, 0, 0),
            "test_masks", doubles(false, "(2, 3)", 0, 0, 1, 1, 0, 0)));

    @TempDir
    Path folder;

    @Test
    void readsEveryPartFromTheFileOrItsFolder() throws IOException {
        assertWhole(Datasets.open(save()));
        assertWhole(Datasets.open(folder));
        assertEquals(
                "0>1 2>1", entries(Datasets.open(folder, LoadOptions.defaults().withDirected(true))));
    }

    @Test
    void choosesASplitByNumber() throws IOException {
        Path file = save();
        assertEquals("[[1, 2], [], [0]]", parts(Datasets.open(file, SECOND)));
        assertRefused(() -> Datasets.open(file, SECOND.withSplit(2)), "--split 2", "0 to 1");
        assertRefused(() -> Datasets.open(file, SECOND.withSplit(-1)), "--split -1", "0 to 1");
        assertRefused(() -> Datasets.open(file, SECOND.withLabelled(false).withSplit(2)), "--split 2");
        assertEquals(LoadOptions.defaults().withLabelled(false), SECOND.withLabelled(false));
    }

    @Test
    void takesVectorsAsOneSplitAndLeavesOutUnlabelledNodes() throws IOException {
        arrays.put("node_labels", doubles(false, "(3, 1)", 1, 0, -1));
        arrays.put("train_masks", doubles(false, "(3,)", 0, 1, 1));
        arrays.put("val_masks", doubles(false, "(3,)", 1, 0, 0));
        arrays.put("test_masks", doubles(false, "(3,)", 0, 0, 0));
        assertEquals("[[1], [0], []]", parts(Datasets.open(save())));
    }

    @Test
    void refusesASplitNumberForOtherData() throws IOException {
        arrays.keySet().removeIf(key -> key.endsWith("masks"));
        assertTrue(Datasets.open(save()).split().isEmpty());
        Path edges = write(folder.resolve("links.csv"), "1,2\n");
        for (String data : List.of(save().toString(), edges.toString(), "synthetic:small")) {
            assertRefused(() -> Datasets.open(data, SECOND.withSplit(0)), data, "--split does not apply");
        }
        assertRefused(() -> Datasets.tables(edges, null, SECOND), "--split does not apply");
    }

    @Test
    void skipsTheMembersThatAreNotNeeded() throws IOException {
        arrays.put("metadata", PICKLE);
        assertNoted(Datasets.open(save()), "\"metadata\"");
        arrays.put("node_labels", PICKLE);
        arrays.remove("val_masks");
        assertEquals(
                2, Datasets.open(save(), SECOND.withLabelled(false)).features().columns());
        assertRefused(() -> Datasets.open(folder), "member node_labels", "pickled");
    }

    @Test
    void listsTheMembersWhenOneIsMissing() {
        arrays.remove("val_masks");
        assertRefused(() -> Datasets.open(save()), "\"test_masks\"", "lacks the member val_masks");
        arrays.remove("edges");
        assertRefused(() -> Datasets.open(save()), "g.npz", "\"node_features\", \"node_labels\"", "no known layout");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "edges|(1, 2)|0 3|element [0, 1] is 3 (use whole numbers from 0 to 2)",
                "edges|(2, 3)|0 0 0 1 1 1|has the shape (2, 3), but needs (edges, 2)",
                "node_features|(3, 1)|0 -Infinity 0|element [1, 0] is -Infinity",
                "node_features|(2000000000, 0)|''|at least one of each",
                "node_labels|(2,)|0 1|a class for each node",
                "node_labels|(3,)|0 1 -2|node 2 has the class -2",
                "train_masks|(3, 2)|1 0 0 1 0 1|needs (splits, 3)",
                "val_masks|(1, 3)|0 1 0|needs (2, 3)",
                "val_masks|(2, 3)|0 2 0 0 0 0|from 0 to 1",
                "test_masks|(2, 3)|1 0 0 0 0 0|node 0 is already"
            })
    void refusesAMemberByName(String key, String shape, String values, String cause) {
        double[] numbers = Stream.of(values.split(" ", -1))
                .filter(value -> !value.isEmpty())
                .mapToDouble(Double::parseDouble)
                .toArray();
        arrays.put(key, doubles(false, shape, numbers));
        assertRefused(() -> Datasets.open(save()), "g.npz member " + key, cause);
    }

    @Property(seed = "1", tries = 2000)
    void aDamagedFileLoadsUnchangedOrIsRefusedInOneLine(@ForAll boolean stored, @ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] bytes = npz(arrays, stored);
        boolean cut = random.nextInt(4) == 0;
        if (cut) {
            bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length));
        } else {
            for (int changes = random.nextInt(1, 3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
        }
        Path file = Files.write(Files.createTempFile("graph", ".npz"), bytes);
        try {
            assertWhole(Datasets.open(file));
            assertFalse(cut);
        } catch (InputException e) {
            assertTrue(e.getMessage().startsWith(file.toString()), e.getMessage());
            assertFalse(e.getMessage().contains("\n") || e.getCause() instanceof OutOfMemoryError, e.getMessage());
        } finally {
            Files.delete(file);
        }
    }

    private static void assertWhole(Dataset data) {
        assertEquals("1>0 0>1 2>1 1>2", entries(data));
        assertArrayEquals(new float[] {1, 2, 3, 4, 5, 6}, data.features().values());
        assertArrayEquals(new int[] {1, 0, 1}, ((Labels.Classes) data.labels()).classes());
        assertEquals("[[0], [1], [2]]", parts(data));
    }

    private static String parts(Dataset data) {
        Split split = data.split().orElseThrow();
        return Arrays.deepToString(new int[][] {split.train(), split.valid(), split.test()});
    }

    private Path save() throws IOException {
        return Files.write(folder.resolve("g.npz"), npz(arrays, false));
    }
}
