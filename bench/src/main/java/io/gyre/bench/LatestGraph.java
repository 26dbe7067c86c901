package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.synthetic.Placeholders;
import io.gyre.models.Sampler;
import io.gyre.models.batches.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads and partitions a graph once for all the inputs in a row that name it. */
final class LatestGraph {
    private static final int PARTS = 1500;

    /** A graph without features or labels gets random ones, as many as artist has in QGTC. */
    private static final int FEATURES = 100;

    private static final int CLASSES = 12;

    private final Map<String, Dataset> data = new HashMap<>();
    private final Map<String, List<Batch>> batches = new HashMap<>();

    Dataset data(String name) {
        data.keySet().retainAll(List.of(name));
        batches.keySet().retainAll(List.of(name));
        return data.computeIfAbsent(name, LatestGraph::load);
    }

    List<Batch> batches(String name) {
        Graph graph = data(name).graph();
        return batches.computeIfAbsent(
                name,
                _ -> Sampler.cluster()
                        .parts(Math.min(PARTS, graph.nodes()))
                        .cut(graph, 0)
                        .all(0));
    }

    private static Dataset load(String name) {
        Dataset data = Datasets.open(name, LoadOptions.defaults());
        return Placeholders.fill(
                data.features().columns() > 0 ? data : data.withLabels(new Labels.None()), FEATURES, CLASSES, 0);
    }
}
