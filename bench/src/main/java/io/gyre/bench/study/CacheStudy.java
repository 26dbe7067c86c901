package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.kernels.WrongResultException;
import io.gyre.models.FeatureStore;
import io.gyre.models.Preview;
import io.gyre.models.files.Plot;
import io.gyre.runtime.Device;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The hit rate of each ranking, against the cached share. The curves are counted on the host, on an epoch that pre-sampling has not
 * seen. At the budget that epoch also runs, with the features on the host and Match off, and must fetch the rows that were counted.
 */
final class CacheStudy {
    private static final int STEPS = 25;

    private CacheStudy() {}

    static Findings run(Lab lab) {
        lab.require(Device.Feature.HOST_ROWS, "cache");
        lab.progress.accept("counting rows");
        Preview preview = lab.preview();
        int[] wanted = preview.appearances(preview.batches(0, 1));
        double budget = lab.cachedShare();
        long rowBytes = lab.rowBytes();
        Table summary = new Table("setting", "share", "cacheBytes", "hitRate", "bytes", "epochMillis");
        Table details = new Table("setting", "share", "hitRate");
        Plot plot = new Plot("share of the rows that is cached").withMarkers();
        Stopwatch watch = new Stopwatch(lab);
        Map<Setting, Double> hitRates = new LinkedHashMap<>();
        for (FeatureStore.Ranking ranking : FeatureStore.Ranking.values()) {
            String name = Spelling.of(ranking);
            long[] hits = LongStream.concat(
                            LongStream.of(0),
                            Arrays.stream(preview.ranked(ranking)).mapToLong(node -> wanted[node]))
                    .toArray();
            Arrays.parallelPrefix(hits, Long::sum);
            long all = hits[hits.length - 1];
            for (int step = 0; step <= STEPS; step++) {
                double share = (double) step / STEPS;
                details.add(name, share, (double) hits[lab.cachedRows(share)] / all);
                plot.add("hit rate", name, share, (double) hits[lab.cachedRows(share)] / all);
            }
            FeatureStore store = FeatureStore.auto().withCache(budget).withRanking(ranking);
            Stopwatch.Timing timing = watch.time(lab.base.with(name, store.withMatch(false)));
            int cached = lab.cachedRows(budget);
            // The device counts rows in a float.
            if (Math.abs(timing.bytes() / rowBytes - (all - hits[cached])) > 1e-4 * all) {
                throw new WrongResultException("the " + name + " cache fetched " + timing.bytes() / rowBytes
                        + " rows, but " + (all - hits[cached]) + " were counted");
            }
            summary.add(name, budget, cached * rowBytes, (double) hits[cached] / all, timing.bytes(), timing.millis());
            hitRates.put(lab.base.with(name, store), (double) hits[cached] / all);
        }
        if (!lab.offers(Device.Feature.PINNED_ROWS)) {
            lab.notes.add("This device has no bus to cross, so a cache saves it bytes, but hardly any time.");
        }
        Map.Entry<Setting, Double> best = Collections.max(hitRates.entrySet(), Map.Entry.comparingByValue());
        return lab.findings(
                summary,
                details,
                plot,
                "Cache",
                best.getKey(),
                String.format(
                        Locale.ROOT,
                        "it hit the most, %.1f%% of the rows, in a budget of %.2f MB",
                        100 * best.getValue(),
                        lab.cachedRows(budget) * rowBytes / 1e6));
    }
}
