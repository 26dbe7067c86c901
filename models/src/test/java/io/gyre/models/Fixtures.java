package io.gyre.models;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.runtime.Device;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

final class Fixtures {
    /** The kinds that take edge weights, bits and presets. */
    static final List<Model.Kind> WITHOUT_ATTENTION = List.of(Model.Kind.GCN, Model.Kind.SAGE, Model.Kind.GIN);

    private Fixtures() {}

    static <T> T on(String name, Function<Engine, T> work) {
        try (Device device = Device.open(name)) {
            return work.apply(Engine.on(device).withPrecision(Precision.FP32));
        }
    }

    static Dataset small() {
        return Datasets.open("synthetic:small", LoadOptions.defaults());
    }

    /** A directed, weighted graph with loops and isolated nodes, and three classes. */
    static Dataset random(long seed, int nodes, int columns, double density) {
        Random random = new Random(seed);
        Graph.Builder graph = Graph.builder(nodes).directed(true);
        for (int edge = 0; edge < 3 * nodes; edge++) {
            graph.add(random.nextInt(nodes - 1), random.nextInt(nodes - 1), 0.2f + random.nextFloat());
        }
        float[] values = new Samples(seed).uniform((long) nodes * columns, -1, 1);
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextDouble() < density ? values[i] : 0;
        }
        int[] classes = IntStream.range(0, nodes).map(node -> node % 3).toArray();
        return Dataset.of(
                graph.build(),
                Features.of(nodes, columns, values),
                new Labels.Classes(classes, List.of("a", "b", "c")));
    }

    /** As {@link #random}, without the weights. */
    static Dataset unweighted(long seed, int nodes, int columns) {
        return withoutWeights(random(seed, nodes, columns, 1));
    }

    /** Attention takes no weights. */
    static Dataset fitFor(Model.Kind kind, Dataset data) {
        return kind == Model.Kind.GAT ? withoutWeights(data) : data;
    }

    private static Dataset withoutWeights(Dataset data) {
        return Dataset.of(Graph.ofRows(data.graph().offsets(), data.graph().sources()), data.features(), data.labels());
    }

    /** Without scaling. */
    static Description describe(Model model, Dataset data) {
        return Description.of(
                model,
                Encoding.plain(data.features().columns()),
                new Target(data.labels().names(), data.labels() instanceof Labels.Multi, -1),
                data);
    }

    /** A folder of real data. The test is skipped unless {@code GYRE_TEST_DATA} says where they lie. */
    static Path real(String name) {
        String root = System.getenv("GYRE_TEST_DATA");
        assumeTrue(root != null, "GYRE_TEST_DATA is not set");
        return Path.of(root, name);
    }
}
