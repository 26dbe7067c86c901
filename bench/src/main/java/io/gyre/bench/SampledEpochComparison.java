package io.gyre.bench;

import io.gyre.bench.Batches.Technique;
import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Spelling;
import io.gyre.kernels.Engine;
import io.gyre.models.FeatureStore;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Stepper;
import io.gyre.models.Trainer;
import io.gyre.runtime.Device;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An epoch of sampled training. With the features on the device, the peer has no pipeline and none of FastGL's techniques.
 * With them on the host it is extract-and-load without a pipeline, and the first rows add one technique each. The last rows
 * each leave one of FastGL's out of the default.
 */
final class SampledEpochComparison implements Comparison {
    static final String NAME = "sampled-epoch";

    /** What an epoch's loss may differ by, as rounding spreads from step to step. */
    private static final double TOLERANCE = 5e-3;

    private static final int WINDOW = 25;

    private record Setting(String name, FeatureStore store, List<Technique> without) {}

    private record Timed(double micros, double loss, double prepareMillis, Map<String, Double> details) {}

    private final Engine engine;
    private final Request request;
    private final Jmh jmh;
    private final LatestGraph graphs = new LatestGraph();

    SampledEpochComparison(Engine engine, Request request, Jmh jmh) {
        Comparison.requireDefaultKernels(engine, NAME);
        request.allow("--data", "--width", "--model", "--batch-size", "--fanout", "--cache", "--without");
        if (request.batches().cache().isEmpty() && request.batches().without().contains(Technique.MATCH)) {
            throw new InputException("--without match needs features on the host (add --cache)");
        }
        this.engine = engine;
        this.request = request;
        this.jmh = jmh;
    }

    @Override
    public List<String> inputs() {
        return request.batches().cases(request).stream()
                .map(Batches.Case::toString)
                .toList();
    }

    @Override
    public List<Measurement> run(String input) {
        Batches.Case wanted = Batches.Case.parse(input);
        Dataset data = graphs.data(wanted.graph());
        FeatureStore inTurn = FeatureStore.auto().withPipeline(FeatureStore.Pipeline.NONE);
        Setting plain = new Setting("plain", inTurn, List.of(Technique.FUSED_MAP, Technique.MEMORY_AWARE));
        Timed reference = time(wanted, data, plain);
        Optional<Double> cache = request.batches().cache();
        Setting extract = new Setting(
                "extract",
                inTurn.withMode(FeatureStore.Mode.EXTRACT).withMatch(false).withCache(0),
                List.of());
        Setting peer = cache.isPresent() ? extract : plain;
        Timed ofPeer = cache.isPresent() ? time(wanted, data, extract) : reference;
        List<Measurement> rows = new ArrayList<>(List.of(row(input, peer, ofPeer, reference.loss, peer, ofPeer)));
        FeatureStore standard = cache.map(FeatureStore.auto()::withCache).orElse(FeatureStore.auto());
        for (Setting setting : settings(standard, extract.store)) {
            double expected = reference.loss;
            if (setting.store.window() > 1) {
                // Batches in another order have another loss.
                try (Stepper stepper = stepper(
                        wanted,
                        data,
                        new Setting(plain.name, extract.store.withMatch(true).withWindow(WINDOW), plain.without))) {
                    expected = stepper.epoch();
                }
            }
            rows.add(row(input, setting, time(wanted, data, setting), expected, peer, ofPeer));
        }
        return rows;
    }

    private List<Setting> settings(FeatureStore standard, FeatureStore extract) {
        List<Technique> chosen = request.batches().without();
        if (!chosen.isEmpty()) {
            return List.of(without(standard, chosen));
        }
        List<Setting> settings = new ArrayList<>();
        BiConsumer<String, FeatureStore> add = (name, store) -> settings.add(new Setting(name, store, List.of()));
        boolean onHost = standard.cache().isPresent();
        boolean pins = engine.device().features().contains(Device.Feature.PINNED_ROWS);
        FeatureStore inTurn = standard.withPipeline(FeatureStore.Pipeline.NONE);
        if (onHost) {
            add.accept("+cache", extract.withCache(standard.cache().orElseThrow()));
        }
        if (onHost && pins) {
            add.accept("+zero-copy", inTurn.withMatch(false));
        }
        add.accept(onHost ? "+match" : "no-pipeline", inTurn);
        add.accept("default", standard);
        if (onHost) {
            add.accept("+reorder", standard.withWindow(WINDOW));
        }
        if (onHost && pins) {
            add.accept("hybrid", standard.withMode(FeatureStore.Mode.HYBRID));
        }
        Stream.of(Technique.values())
                .filter(technique -> onHost || technique != Technique.MATCH)
                .forEach(technique -> settings.add(without(standard, List.of(technique))));
        return List.copyOf(settings);
    }

    private static Setting without(FeatureStore store, List<Technique> techniques) {
        return new Setting(
                techniques.stream()
                        .map(technique -> "no-" + Spelling.of(technique))
                        .collect(Collectors.joining(",")),
                store.withMatch(!techniques.contains(Technique.MATCH)),
                techniques);
    }

    /** Attention has kernels of its own, and only a GPU has a choice of id maps. */
    private List<String> forced(Batches.Case wanted, List<Technique> without) {
        List<String> forced = new ArrayList<>();
        if (without.contains(Technique.FUSED_MAP)
                && wanted.layers() > 1
                && engine.device().computeCapability() > 0) {
            forced.add("idmap:ordered");
        }
        if (without.contains(Technique.MEMORY_AWARE)) {
            forced.add(wanted.kind() == Model.Kind.GAT ? "attend:definition" : "aggregate:definition");
            if (wanted.kind() != Model.Kind.GAT && wanted.layers() > 1) {
                forced.add("distribute:steps");
            }
        }
        return forced;
    }

    private Stepper stepper(Batches.Case wanted, Dataset data, Setting setting) {
        return Trainer.on(engine.withForced(forced(wanted, setting.without)))
                .learningRate(1e-3)
                .sampler(wanted.sampler())
                .features(setting.store)
                .stepper(
                        Models.of(wanted.kind())
                                .layers(wanted.layers())
                                .hidden(wanted.width())
                                .build(),
                        data);
    }

    private Timed time(Batches.Case wanted, Dataset data, Setting setting) {
        long start = System.nanoTime();
        try (Stepper stepper = stepper(wanted, data, setting)) {
            long prepared = System.nanoTime();
            double loss = stepper.epoch();
            double micros = jmh.timeLong(
                    wanted.toString(), setting.name, engine, (System.nanoTime() - prepared) / 1e3, stepper::epoch);
            return new Timed(
                    micros,
                    loss,
                    (prepared - start) / 1e6,
                    new TreeMap<>(Map.of("fetchedBytes", (double) stepper.fetchedBytes(), "deviceBytes", (double)
                            stepper.deviceBytes())));
        }
    }

    private Measurement row(String input, Setting setting, Timed timed, double expected, Setting peer, Timed ofPeer) {
        double error = Comparison.requireAgreement(
                input + ", " + setting.name, Math.abs(timed.loss / expected - 1), TOLERANCE);
        return new Measurement(
                NAME,
                input,
                setting.name,
                engine.device().name(),
                engine.device().card(),
                timed.micros,
                error,
                timed.prepareMillis,
                peer.name,
                ofPeer.micros,
                OptionalDouble.empty(),
                timed.details);
    }

    /** Along the axis that has several values. */
    @Override
    public Optional<Point> place(Measurement measurement) {
        Batches.Case run = Batches.Case.parse(measurement.input());
        String panel = "ms, " + run.kind() + ", " + new File(run.graph()).getName();
        double millis = measurement.micros() / 1e3;
        return Optional.of(
                request.widths().size() > 1
                        ? new Point("width", panel, measurement.variant(), run.width(), millis)
                        : request.batches().fanouts().size() > 1
                                ? new Point("hops", panel, measurement.variant(), run.layers(), millis)
                                : new Point(
                                        "batch size",
                                        panel,
                                        measurement.variant(),
                                        run.sampler().batchSize(),
                                        millis));
    }
}
