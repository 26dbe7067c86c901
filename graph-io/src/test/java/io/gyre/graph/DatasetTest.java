package io.gyre.graph;

import static io.gyre.graph.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
    private static final Graph PAIR = Graph.builder(2).add(0, 1).build();

    @Test
    void refusesPartsThatDoNotAgree() {
        assertRefused(() -> Features.of(8_400_000, 256, new float[0]), "8400000 x 256", "2^31");
        assertRefused(() -> Features.of(2, 2, new float[3]), "4 values");
        assertRefused(() -> Features.of(2, 1, new float[] {0, Float.NaN}), "node 1");
        assertRefused(() -> new Labels.Classes(new int[] {0, 1}, List.of("a")), "node 1");
        assertRefused(() -> new Labels.Multi(new float[] {1, Float.NaN}, List.of("a", "b")), "node 0");
        assertRefused(() -> Dataset.of(PAIR, Features.none(3), new Labels.None()), "2 nodes", "features for 3");
        assertRefused(
                () -> Dataset.of(PAIR, Features.none(2), new Labels.Classes(new int[1], List.of("a"))), "labels for 1");
    }

    @Test
    void aSplitHoldsLabelledNodesOnce() {
        Dataset data = Dataset.of(PAIR, Features.none(2), new Labels.Classes(new int[] {0, -1}, List.of("a")));
        int[] none = {};
        assertRefused(() -> new Split(new int[] {0}, none, new int[] {0}), "node 0 twice");
        assertRefused(() -> data.withSplit(new Split(new int[] {1}, none, none)), "node 1", "no label");
        assertRefused(() -> data.withSplit(new Split(new int[] {2}, none, none)), "node 2", "0 to 1");
        assertRefused(() -> Split.stratified(new Labels.None(), 2, 0), "no labelled nodes");
    }

    @Property(seed = "1", tries = 100)
    void stratifiesEveryClass(@ForAll @IntRange(min = 1, max = 200) int nodes, @ForAll long seed) {
        int[] classes = new SplittableRandom(seed).ints(nodes, -1, 3).toArray();
        classes[0] = 3;
        Labels labels = new Labels.Classes(classes, List.of("a", "b", "c", "single", "empty"));
        Split split = Split.stratified(labels, nodes, seed);
        assertArrayEquals(
                IntStream.range(0, nodes).filter(labels::known).toArray(),
                Stream.of(split.train(), split.valid(), split.test())
                        .flatMapToInt(Arrays::stream)
                        .sorted()
                        .toArray());
        for (int label = 0; label < 4; label++) {
            long members = count(IntStream.range(0, nodes).toArray(), classes, label);
            assertEquals(0.6 * members, (double) count(split.train(), classes, label), 0.5);
            assertEquals(0.2 * members, (double) count(split.test(), classes, label), 0.5);
        }
        assertEquals(0, split.train()[0]);
    }

    @Test
    void theSeedDecidesAMultiLabelSplit() {
        Labels labels = new Labels.Multi(new float[200], List.of("a", "b"));
        int[] test = Split.stratified(labels, 100, 1).test();
        assertEquals(20, test.length);
        assertArrayEquals(test, Split.stratified(labels, 100, 1).test());
        assertFalse(Arrays.equals(test, Split.stratified(labels, 100, 2).test()));
    }

    private static long count(int[] nodes, int[] classes, int label) {
        return Arrays.stream(nodes).filter(node -> classes[node] == label).count();
    }

    @Test
    void featuresMayLieInAMappedFile(@TempDir Path folder) throws IOException {
        try (Arena arena = Arena.ofShared();
                FileChannel file = FileChannel.open(
                        folder.resolve("features"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE)) {
            MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, 6 * Float.BYTES, arena);
            memory.copyFrom(MemorySegment.ofArray(new float[] {1, 2, 3, 4, 5, 6}));
            float[] row = new float[2];
            Features.of(3, 2, memory).read(2, row);
            assertArrayEquals(new float[] {5, 6}, row);
            assertThrows(InputException.class, () -> Features.of(2, 2, memory));
            memory.setAtIndex(ValueLayout.JAVA_FLOAT, 3, Float.NaN);
            assertThrows(InputException.class, () -> Features.of(3, 2, memory));
        }
    }
}
