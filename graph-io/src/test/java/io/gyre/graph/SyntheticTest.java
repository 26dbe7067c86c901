package io.gyre.graph;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyntheticTest {
    private static final LoadOptions DEFAULTS = LoadOptions.defaults();

    @Test
    void arxivHasItsShapeAndStructure() {
        Dataset data = Datasets.open("synthetic:arxiv", DEFAULTS);
        Graph graph = data.graph();
        Split split = data.split().orElseThrow();
        assertEquals(
                List.of(169_343, 2_315_598, 0, 128, 40, 90_941, 29_799, 48_603),
                List.of(
                        graph.nodes(),
                        graph.edges(),
                        graph.selfLoops(),
                        data.features().columns(),
                        data.labels().names().size(),
                        split.train().length,
                        split.valid().length,
                        split.test().length));
        int[] classes = ((Labels.Classes) data.labels()).classes();
        int[] offsets = graph.offsets();
        long inside = IntStream.range(0, graph.nodes())
                .mapToLong(node -> Arrays.stream(graph.sources(), offsets[node], offsets[node + 1])
                        .filter(source -> classes[source] == classes[node])
                        .count())
                .sum();
        assertEquals(0.65, (double) inside / graph.edges(), 0.02);
        assertTrue(IntStream.range(0, graph.nodes()).anyMatch(node -> offsets[node + 1] - offsets[node] > 5000));
        long sameAsNext = IntStream.range(1, classes.length)
                .filter(node -> classes[node] == classes[node - 1])
                .count();
        assertEquals(1.0 / 40, (double) sameAsNext / classes.length, 0.005, "ids are shuffled");
    }

    @Test
    void isTheSameOnAnyNumberOfThreadsAndWithoutLabels() {
        Dataset first = small(1, DEFAULTS);
        Dataset second = small(7, DEFAULTS.withLabelled(false));
        assertEquals(entries(first), entries(second));
        assertArrayEquals(first.features().values(), second.features().values());
        assertEquals(entries(first), entries(Datasets.graph("synthetic:small", DEFAULTS)));
    }

    @Test
    void neighboursTellTheClassFarBetterThanFeaturesAlone() {
        Dataset data = Datasets.open("synthetic:small", DEFAULTS);
        float[] values = data.features().values();
        assertEquals(0.55, nearestMeanAccuracy(data, values), 0.1);
        assertEquals(0.92, nearestMeanAccuracy(data, smooth(data, smooth(data, values))), 0.04);
    }

    @Test
    void refusesUnknownNamesAndOptionsThatCannotApply() {
        assertRefused(() -> Datasets.open("synthetic:cora", DEFAULTS), "synthetic:reddit", "synthetic:small");
        assertRefused(() -> Datasets.open("synthetic:small", DEFAULTS.withWeighted(true)), "--weighted");
    }

    private static Dataset small(int threads, LoadOptions options) {
        try (ForkJoinPool pool = new ForkJoinPool(threads)) {
            return pool.submit(() -> Datasets.open("synthetic:small", options)).join();
        }
    }

    /** The mean over each node and its neighbours. */
    private static float[] smooth(Dataset data, float[] values) {
        int width = data.features().columns();
        int[] offsets = data.graph().offsets();
        float[] means = values.clone();
        for (int i = 0; i < means.length; i++) {
            int node = i / width;
            for (int entry = offsets[node]; entry < offsets[node + 1]; entry++) {
                means[i] += values[data.graph().sources()[entry] * width + i % width];
            }
            means[i] /= offsets[node + 1] - offsets[node] + 1;
        }
        return means;
    }

    private static double nearestMeanAccuracy(Dataset data, float[] values) {
        int width = data.features().columns();
        int[] classes = ((Labels.Classes) data.labels()).classes();
        Split split = data.split().orElseThrow();
        double[][] means = new double[data.labels().names().size()][width];
        for (int label = 0; label < means.length; label++) {
            int wanted = label;
            Arrays.setAll(
                    means[label],
                    column -> Arrays.stream(split.train())
                            .filter(node -> classes[node] == wanted)
                            .mapToDouble(node -> values[node * width + column])
                            .average()
                            .orElseThrow());
        }
        int right = 0;
        for (int node : split.test()) {
            double[] distances = Arrays.stream(means)
                    .mapToDouble(mean -> IntStream.range(0, width)
                            .mapToDouble(column -> Math.pow(values[node * width + column] - mean[column], 2))
                            .sum())
                    .toArray();
            right += distances[classes[node]] == Arrays.stream(distances).min().orElseThrow() ? 1 : 0;
        }
        return (double) right / split.test().length;
    }
}
