package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import java.util.Map;
import java.util.stream.IntStream;

/** Prediction on workers. Each part is a range of the nodes, and computes only the neighbourhood that those need. */
final class PredictionSite extends Site<PredictionSite.Bound> {
    private static final long serialVersionUID = 1;

    /** A model with its data. It holds no device memory between tasks. */
    record Bound(Inference inference) implements AutoCloseable {
        @Override
        public void close() {}
    }

    private final Map<String, float[]> weights;

    private PredictionSite(Workers workers, Description description, Map<String, float[]> weights, Dataset data) {
        super(workers, description, data);
        this.weights = weights;
    }

    static Predictions predict(Workers workers, Description description, Map<String, float[]> weights, Dataset data) {
        var _ = description.rows(data);
        int nodes = data.graph().nodes();
        int parts = Math.min(workers.count(), nodes);
        Dataset unlabelled = data.withLabels(new Labels.None());
        try (Workers.Crew<PredictionSite> crew =
                workers.hire(new PredictionSite(workers, description, weights, unlabelled))) {
            return crew.reduce(
                    parts,
                    (site, part, gpu) -> site.use(
                            gpu,
                            bound -> bound.inference.predict(IntStream.range(
                                            (int) ((long) part * nodes / parts), (int) ((part + 1L) * nodes / parts))
                                    .toArray())),
                    Predictions::followedBy,
                    true);
        }
    }

    @Override
    LoadOptions loading(Description description) {
        return description.loading();
    }

    @Override
    Bound compile(Engine engine, Description description, Dataset data) {
        return new Bound(new Inference(description.trained(weights), weights, engine, data));
    }
}
