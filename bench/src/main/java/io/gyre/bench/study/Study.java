package io.gyre.bench.study;

import io.gyre.graph.Dataset;
import io.gyre.kernels.Engine;
import java.util.function.Consumer;

/** The experiments. Each varies one choice of sampled training, and leaves the others as the {@link Plan} has them. */
public enum Study {
    /** Which partitioner should share the seeds among replicas, and what each part would cost a machine of its own. */
    PARTITION,
    /** Fixed and growing batch sizes, and batches by clusters. */
    BATCH_SIZE,
    /** Fan-outs, rates, both together, and a rate that rises. */
    SAMPLE_RATE,
    /** The ways to bring features from the host. */
    TRANSFER,
    /** Whether whole blocks of features are worth copying. */
    HYBRID_TRANSFER,
    /** What should overlap the computing of a batch. */
    PIPELINE,
    /** Which rows to cache. */
    CACHE;

    /** It names each setting to {@code progress} as that starts. */
    public Findings run(Engine engine, Dataset data, Plan plan, Consumer<String> progress) {
        Lab lab = new Lab(engine, data, plan, progress);
        return switch (this) {
            case PARTITION -> PartitionStudy.run(lab);
            case BATCH_SIZE -> BatchStudies.sizes(lab);
            case SAMPLE_RATE -> BatchStudies.rates(lab);
            case TRANSFER -> TransferStudies.modes(lab);
            case HYBRID_TRANSFER -> HybridStudy.run(lab);
            case PIPELINE -> TransferStudies.pipelines(lab);
            case CACHE -> CacheStudy.run(lab);
        };
    }
}
