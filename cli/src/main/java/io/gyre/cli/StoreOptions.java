package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.FeatureStore;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Where sampled training keeps the features. */
final class StoreOptions {
    @Option(
            names = "--transfer",
            paramLabel = "auto|device|extract|zero-copy|hybrid",
            description =
                    "Keep the features on the device, or on the host with this way to fetch them (default: by the free memory).")
    FeatureStore.Mode mode = FeatureStore.Mode.AUTO;

    @Option(
            names = "--cache",
            paramLabel = "SHARE",
            description = "Keep the features on the host, and this share of them on the device (default: what fits).")
    Optional<Double> cache;

    @Option(
            names = "--cache-ranking",
            paramLabel = "presample|degree|random",
            description = "Which rows to cache (default: presample).")
    Optional<FeatureStore.Ranking> ranking;

    @Option(names = "--no-match", description = "Fetch even the rows that the batch before has.")
    boolean noMatch;

    @Option(
            names = "--match-window",
            paramLabel = "N",
            description =
                    "Sample N batches ahead, and run them in the order in which they share most rows (default: 1).")
    int window = 1;

    @Option(
            names = "--pipeline",
            paramLabel = "none|sampling|all",
            description = "What overlaps the computing of a batch (default: all, where the device can).")
    Optional<FeatureStore.Pipeline> pipeline;

    @Option(
            names = "--hybrid-threshold",
            paramLabel = "SHARE",
            description = "A hybrid transfer copies a block whole if more of its rows are wanted (default: 0.5).")
    Optional<Double> threshold;

    FeatureStore store() {
        if (threshold.isPresent() && mode != FeatureStore.Mode.HYBRID) {
            throw new InputException("--hybrid-threshold needs --transfer hybrid");
        }
        return new FeatureStore(
                mode,
                cache.stream().mapToDouble(share -> share).findAny(),
                ranking,
                !noMatch,
                window,
                pipeline,
                threshold.orElse(FeatureStore.auto().threshold()));
    }
}
