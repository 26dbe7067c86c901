package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.synthetic.Placeholders;
import io.gyre.models.Sampler;
import io.gyre.models.batches.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and partitions a graph once for all the inputs in a row that name it. */
final class LatestGraph {
    private static final int PARTS = 1500;

    /** A graph without features or labels gets random ones, as many as artist has in QGTC. */
    private static final int FEATURES = 100;

    private static final int CLASSES = 12;

    private String loaded = "";
    private @Nullable Dataset data;
    private @Nullable List<Batch> batches;

    Dataset data(String name) {
        if (data == null || !loaded.equals(name)) {
            // The last graph is let go first, so that two need not fit in the heap.
            data = null;
            batches = null;
            data = load(name);
            loaded = name;
        }
        return data;
    }

    List<Batch> batches(String name) {
        Graph graph = data(name).graph();
        if (batches == null) {
            batches = Sampler.cluster()
                    .parts(Math.min(PARTS, graph.nodes()))
                    .cut(graph, 0)
                    .all(0);
        }
        return batches;
    }

    private static Dataset load(String name) {
        Dataset data = Datasets.open(name, LoadOptions.defaults());
        return Placeholders.fill(
                data.features().columns() > 0 ? data : data.withLabels(new Labels.None()), FEATURES, CLASSES, 0);
    }
}
