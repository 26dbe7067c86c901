package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.Split;
import io.gyre.graph.order.NodeOrder;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** A data set in the order in which a job holds it. Random draws stay keyed by the nodes' numbers as they were loaded. */
record Arrangement(Dataset data, Optional<NodeOrder> order) {
    /** The rows of a smaller graph stay in the cache in any order. */
    private static final int LEAST_NODES = 100_000;

    /**
     * Reordering costs the host a fixed time for each edge, and each aggregated column wins back a little. It breaks even at
     * about so many epochs times columns. Only sizes decide, so that a job's bits never depend on timing.
     */
    private static final long EVEN_ON_GPU = 50_000;

    private static final long EVEN_ON_CPU = 2_000;

    /** With fewer edges to a node, a GPU waits for each row's own reads and writes. */
    private static final int LEAST_DEGREE_ON_GPU = 20;

    static Arrangement asGiven(Dataset data) {
        return new Arrangement(data, Optional.empty());
    }

    static Arrangement forLocality(Dataset data, Consumer<String> log) {
        long start = System.nanoTime();
        Optional<NodeOrder> order = NodeOrder.forLocality(data.graph());
        Arrangement arranged =
                new Arrangement(order.map(found -> found.apply(data)).orElse(data), order);
        log.accept(String.format(
                Locale.ROOT,
                order.isPresent() ? "reordered the nodes in %.2f s" : "found no better order of the nodes in %.2f s",
                (System.nanoTime() - start) / 1e9));
        return arranged;
    }

    /** The first layer's input is aggregated only once, and the last layer is narrow. */
    static boolean repays(Device device, Model model, Graph graph, long epochs) {
        boolean gpu = device.computeCapability() > 0;
        int wideLayers = model.form() == Model.Form.STACK ? Math.max(0, model.layers() - 2) : model.layers();
        double columns = (double) wideLayers * model.hidden() + Math.min(model.hidden(), 32);
        return graph.nodes() >= LEAST_NODES
                && (!gpu || graph.edges() / graph.nodes() >= LEAST_DEGREE_ON_GPU)
                && epochs * columns >= (gpu ? EVEN_ON_GPU : EVEN_ON_CPU);
    }

    Split arrange(Split split) {
        return order.map(found -> found.apply(split)).orElse(split);
    }

    /** For {@link io.gyre.kernels.pointwise.Dropout#nodes}. */
    Buffer nodes() {
        return order.map(found -> Buffer.constant(found.nodes())).orElse(Buffer.NO_INTS);
    }
}
