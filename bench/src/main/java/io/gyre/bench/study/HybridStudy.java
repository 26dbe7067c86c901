package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.models.FeatureStore;
import io.gyre.models.Preview;
import io.gyre.models.files.Plot;
import io.gyre.runtime.Device;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** How many blocks of features are dense enough to be copied whole, with and without a cache, and whether that pays. */
final class HybridStudy {
    private static final int STEPS = 50;
    private static final int THRESHOLDS = 20;
    private static final List<Double> TIMED = List.of(0.1, 0.25, 0.5, 0.75);

    private HybridStudy() {}

    static Findings run(Lab lab) {
        lab.require(Device.Feature.HOST_ROWS, "transfers");
        Preview preview = lab.preview();
        double share = lab.cachedShare();
        BitSet cached = new BitSet();
        Arrays.stream(preview.ranked(FeatureStore.Ranking.PRESAMPLE), 0, lab.cachedRows(share))
                .forEach(cached::set);
        Table details = new Table("cache", "threshold", "shareOfBlocks", "bytes");
        Table summary = new Table("setting", "bytes", "epochMillis");
        Plot plot = new Plot("threshold: the share of a block's rows that a batch wants").withMarkers();
        for (boolean caches : List.of(false, true)) {
            lab.progress.accept("counting blocks");
            Blocks blocks = new Blocks(
                    preview.batches(0, 1, STEPS),
                    caches ? cached : new BitSet(),
                    lab.data.graph().nodes(),
                    lab.rowBytes());
            String line = caches ? "a cache of " + Spelling.ofValue(share) : "no cache";
            for (int step = 0; step <= THRESHOLDS; step++) {
                double threshold = (double) step / THRESHOLDS;
                details.add(caches ? share : 0, threshold, blocks.above(threshold), blocks.bytes(threshold));
                plot.add("share of touched blocks above it", line, threshold, blocks.above(threshold));
                plot.add("MB in up to " + STEPS + " steps", line, threshold, blocks.bytes(threshold) / 1e6);
            }
            if (!caches && !lab.offers(Device.Feature.PINNED_ROWS)) {
                summary.add("rows alone", blocks.bytes(1), Double.NaN);
                TIMED.forEach(threshold -> summary.add("hybrid " + threshold, blocks.bytes(threshold), Double.NaN));
            }
        }
        if (!lab.offers(Device.Feature.PINNED_ROWS)) {
            lab.notes.add(TransferStudies.COUNTED);
            return lab.findings(
                    summary,
                    details,
                    plot,
                    "Hybrid transfer",
                    lab.base.with("rows alone", FeatureStore.auto().withMode(FeatureStore.Mode.EXTRACT)),
                    "no threshold moves fewer bytes");
        }
        Stopwatch watch = new Stopwatch(lab);
        List<Stopwatch.Timing> timings = Stream.concat(
                        Stream.of(lab.base.with(
                                "zero-copy",
                                TransferStudies.uncached(FeatureStore.Mode.ZERO_COPY)
                                        .withThreshold(1))),
                        TIMED.stream()
                                .map(threshold -> lab.base.with(
                                        "hybrid " + threshold,
                                        TransferStudies.uncached(FeatureStore.Mode.HYBRID)
                                                .withThreshold(threshold))))
                .map(watch::time)
                .toList();
        for (Stopwatch.Timing timing : timings) {
            summary.add(timing.setting().name(), timing.bytes(), timing.millis());
            plot.add(
                    "ms an epoch; at 1, zero-copy",
                    "no cache",
                    timing.setting().store().threshold(),
                    timing.millis());
        }
        Stopwatch.Timing fastest = watch.fastest(timings);
        return lab.findings(
                summary,
                details,
                plot,
                "Hybrid transfer",
                TransferStudies.advised(fastest.setting()),
                Stopwatch.reason(fastest, "host"));
    }
}
