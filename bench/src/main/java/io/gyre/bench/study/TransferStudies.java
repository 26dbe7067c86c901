package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.models.FeatureStore;
import io.gyre.models.files.Bars;
import io.gyre.runtime.Device;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How features should come from the host, and what should run meanwhile. Nothing is cached or matched, so that every row travels. */
final class TransferStudies {
    static final String COUNTED =
            "This device has no bus to cross, so the transfers are counted in bytes, and not timed.";

    private TransferStudies() {}

    /** Without a pipeline either, so that the phases add up. */
    static FeatureStore uncached(FeatureStore.Mode mode) {
        return FeatureStore.auto()
                .withMode(mode)
                .withMatch(false)
                .withCache(0)
                .withPipeline(FeatureStore.Pipeline.NONE);
    }

    /** A setting to recommend: its cache, Match and pipeline are back at their defaults, which only help. */
    static Setting advised(Setting measured) {
        return measured.with(
                measured.name(),
                FeatureStore.auto()
                        .withMode(measured.store().mode())
                        .withThreshold(measured.store().threshold()));
    }

    static Findings modes(Lab lab) {
        lab.require(Device.Feature.HOST_ROWS, "transfers");
        List<Setting> settings = Stream.of(
                        FeatureStore.Mode.EXTRACT, FeatureStore.Mode.ZERO_COPY, FeatureStore.Mode.HYBRID)
                .map(mode -> lab.base.with(Spelling.of(mode), uncached(mode)))
                .toList();
        Table summary = new Table("setting", "bytes", "epochMillis", "transferMillis");
        Bars plot = new Bars("transfer");
        if (!lab.offers(Device.Feature.PINNED_ROWS)) {
            Blocks blocks = new Blocks(
                    lab.preview().batches(0, 1), new BitSet(), lab.data.graph().nodes(), lab.rowBytes());
            for (Setting setting : settings) {
                long bytes = blocks.bytes(
                        setting.store().mode() == FeatureStore.Mode.HYBRID
                                ? setting.store().threshold()
                                : 1);
                summary.add(setting.name(), bytes, Double.NaN, Double.NaN);
                plot.add("MB an epoch, counted", "moved", setting.name(), bytes / 1e6);
            }
            lab.notes.add(COUNTED);
            return lab.findings(
                    summary,
                    new Table(),
                    plot,
                    "Transfer",
                    advised(settings.getFirst()),
                    "none moves fewer bytes, and it is the only one that this device has");
        }
        Stopwatch watch = new Stopwatch(lab);
        List<Stopwatch.Timing> timings = settings.stream().map(watch::time).toList();
        Optional<Stopwatch.Timing> resident = watch.timeIfFits(lab.base.with(
                "device",
                FeatureStore.auto().withMode(FeatureStore.Mode.DEVICE).withPipeline(FeatureStore.Pipeline.NONE)));
        for (Stopwatch.Timing timing :
                Stream.concat(timings.stream(), resident.stream()).toList()) {
            String name = timing.setting().name();
            summary.add(
                    name,
                    timing.bytes(),
                    timing.millis(),
                    timing.millis() - resident.map(Stopwatch.Timing::millis).orElse(Double.NaN));
            plot.add("ms an epoch", "time", name, timing.millis());
            plot.add("MB an epoch", "moved", name, timing.bytes() / 1e6);
        }
        resident.ifPresent(
                _ -> lab.notes.add(
                        "These features fit on the device, where train keeps them unless --transfer is given. transferMillis is the time beyond that epoch's."));
        Stopwatch.Timing fastest = watch.fastest(timings);
        return lab.findings(
                summary, new Table(), plot, "Transfer", advised(fastest.setting()), Stopwatch.reason(fastest, "host"));
    }

    /** The winner is that of the place where train would keep the features. */
    static Findings pipelines(Lab lab) {
        lab.require(Device.Feature.LANES, "pipeline");
        Stopwatch watch = new Stopwatch(lab);
        Table summary = new Table("setting", "features", "bytes", "epochMillis");
        Bars plot = new Bars("pipeline");
        List<Stopwatch.Timing> contest = new ArrayList<>();
        String place = "";
        for (boolean onHost : List.of(true, false)) {
            FeatureStore store = onHost
                    ? uncached(FeatureStore.Mode.AUTO)
                    : FeatureStore.auto().withMode(FeatureStore.Mode.DEVICE);
            List<Stopwatch.Timing> timings = Stream.of(FeatureStore.Pipeline.values())
                    .map(pipeline -> lab.base.with(Spelling.of(pipeline), store.withPipeline(pipeline)))
                    .flatMap(
                            setting -> (onHost ? Optional.of(watch.time(setting)) : watch.timeIfFits(setting)).stream())
                    .toList();
            for (Stopwatch.Timing timing : timings) {
                place = onHost ? "host" : "device";
                contest = timings;
                summary.add(timing.setting().name(), place, timing.bytes(), timing.millis());
                plot.add(
                        "ms, features on the " + place,
                        "an epoch",
                        timing.setting().name(),
                        timing.millis());
            }
        }
        if (!lab.offers(Device.Feature.PINNED_ROWS)) {
            lab.notes.add(
                    "This device has no bus to cross: a transfer is a copy within memory, whose bytes are counted, and the phases overlap on threads.");
        }
        Stopwatch.Timing fastest = watch.fastest(contest);
        return lab.findings(
                summary,
                new Table(),
                plot,
                "Pipeline",
                lab.base.with(
                        fastest.setting().name(),
                        FeatureStore.auto()
                                .withPipeline(
                                        fastest.setting().store().pipeline().orElseThrow())),
                Stopwatch.reason(fastest, place));
    }
}
