package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.Spelling;
import io.gyre.models.batches.MatchOrder;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Transfer;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Where sampled training keeps the features, and how a batch gets its rows. None of it changes what a batch computes. What
 * is not given is chosen by the device and its free memory.
 *
 * @param cache the share of the rows that stay on the device. Giving one keeps the others on the host.
 * @param match whether rows that the batch before has are copied on the device, and not fetched again
 * @param window so many batches are sampled ahead, and run in the order in which they match best; 1 for none
 * @param threshold see {@link Transfer.Hybrid}
 */
public record FeatureStore(
        Mode mode,
        OptionalDouble cache,
        Optional<Ranking> ranking,
        boolean match,
        int window,
        Optional<Pipeline> pipeline,
        double threshold)
        implements Serializable {
    /** See {@link Transfer} for those that keep the features on the host. */
    public enum Mode {
        /** On the device if they fit, and otherwise the fastest transfer for which the host has memory. */
        AUTO,
        DEVICE,
        EXTRACT,
        ZERO_COPY,
        HYBRID
    }

    /** Which rows are cached. */
    public enum Ranking {
        /** Those of the nodes that most batches of a trial epoch have; the default for neighbour sampling. */
        PRESAMPLE,
        /** Those of the nodes with the most edges out. */
        DEGREE,
        RANDOM
    }

    /** What runs beside the computing of a batch. */
    public enum Pipeline {
        NONE,
        /** The sampling of the next. */
        SAMPLING,
        /** The transfer of the next, and the sampling of the one after it. */
        ALL
    }

    /** What travels to a worker, since optionals do not. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Stored(
            Mode mode,
            double[] cache,
            List<Ranking> ranking,
            boolean match,
            int window,
            List<Pipeline> pipeline,
            double threshold)
            implements Serializable {
        private Object readResolve() {
            return new FeatureStore(
                    mode,
                    Arrays.stream(cache).findAny(),
                    ranking.stream().findAny(),
                    match,
                    window,
                    pipeline.stream().findAny(),
                    threshold);
        }
    }

    public FeatureStore {
        InputException.require(
                cache.orElse(0) >= 0 && cache.orElse(0) <= 1,
                "--cache",
                cache.orElse(0),
                "a share of the rows, from 0 to 1");
        InputException.require(
                window >= 1 && window <= MatchOrder.MOST_BATCHES,
                "--match-window",
                window,
                "1 to " + MatchOrder.MOST_BATCHES);
        if (window > 1 && !match) {
            throw new InputException("--match-window orders batches for Match (leave out --no-match)");
        }
        InputException.require(threshold >= 0 && threshold <= 1, "--hybrid-threshold", threshold, "0 to 1");
        if (mode == Mode.DEVICE && cache.isPresent()) {
            throw new InputException("--transfer device keeps every row there (leave out --cache)");
        }
    }

    public static FeatureStore auto() {
        return new FeatureStore(Mode.AUTO, OptionalDouble.empty(), Optional.empty(), true, 1, Optional.empty(), 0.5);
    }

    public FeatureStore withMode(Mode wanted) {
        return new FeatureStore(wanted, cache, ranking, match, window, pipeline, threshold);
    }

    public FeatureStore withCache(double share) {
        return new FeatureStore(mode, OptionalDouble.of(share), ranking, match, window, pipeline, threshold);
    }

    public FeatureStore withRanking(Ranking wanted) {
        return new FeatureStore(mode, cache, Optional.of(wanted), match, window, pipeline, threshold);
    }

    public FeatureStore withMatch(boolean wanted) {
        return new FeatureStore(mode, cache, ranking, wanted, window, pipeline, threshold);
    }

    public FeatureStore withWindow(int batches) {
        return new FeatureStore(mode, cache, ranking, match, batches, pipeline, threshold);
    }

    public FeatureStore withPipeline(Pipeline wanted) {
        return new FeatureStore(mode, cache, ranking, match, window, Optional.of(wanted), threshold);
    }

    public FeatureStore withThreshold(double share) {
        return new FeatureStore(mode, cache, ranking, match, window, pipeline, share);
    }

    boolean asksForHost() {
        return cache.isPresent() || (mode != Mode.AUTO && mode != Mode.DEVICE);
    }

    /** Refuses what was asked for and the device lacks. */
    void requireOffered(Device device) {
        if (asksForHost() && !device.features().contains(transfer(device, 0).needs())) {
            throw new RefusedException((mode == Mode.AUTO ? "--cache" : "--transfer " + Spelling.of(mode))
                    + " is not offered by the " + device.name() + " device (leave it out, or use --device cuda)");
        }
        if (pipeline.orElse(Pipeline.NONE) != Pipeline.NONE
                && !device.features().contains(Device.Feature.LANES)) {
            throw new RefusedException("--pipeline is not offered by the " + device.name()
                    + " device (leave it out, or use --device cuda)");
        }
    }

    Pipeline pipeline(Device device) {
        return pipeline.orElse(device.features().contains(Device.Feature.LANES) ? Pipeline.ALL : Pipeline.NONE);
    }

    /** Pinning makes a second copy of the features, which cannot be paged out. */
    Transfer transfer(Device device, long bytes) {
        return switch (mode) {
            case EXTRACT -> new Transfer.Extract();
            case ZERO_COPY -> new Transfer.ZeroCopy();
            case HYBRID -> new Transfer.Hybrid(threshold);
            case AUTO, DEVICE ->
                device.features().contains(Device.Feature.PINNED_ROWS)
                                && bytes
                                        < ManagementFactory.getPlatformMXBean(
                                                                com.sun.management.OperatingSystemMXBean.class)
                                                        .getTotalMemorySize()
                                                / 4
                        ? new Transfer.ZeroCopy()
                        : new Transfer.Extract();
        };
    }

    private Object writeReplace() {
        return new Stored(
                mode,
                cache.stream().toArray(),
                ranking.stream().toList(),
                match,
                window,
                pipeline.stream().toList(),
                threshold);
    }
}
