package io.gyre.bench.study;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.graph.synthetic.Placeholders;
import io.gyre.kernels.Engine;
import io.gyre.models.Batching;
import io.gyre.models.FeatureStore;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Preview;
import io.gyre.models.Sampler;
import io.gyre.models.Sharing;
import io.gyre.models.Trainer;
import io.gyre.models.files.Chart;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What all settings of a study share: the device, the data with one split, the model and the base setting. */
final class Lab {
    final Engine engine;
    final Dataset data;
    final Split split;
    final Plan plan;
    final Model model;
    final Setting base;
    final Consumer<String> progress;
    final List<String> notes = new ArrayList<>();

    Lab(Engine engine, Dataset given, Plan plan, Consumer<String> progress) {
        this.engine = engine;
        this.plan = plan;
        this.progress = progress;
        model = Models.of(plan.kind())
                .layers(plan.fanouts().size())
                .hidden(plan.hidden())
                .build();
        Dataset filled =
                given.features().columns() == 0 || given.labels() instanceof Labels.None ? filled(given) : given;
        split = filled.splitOr(plan.seed());
        data = filled.withSplit(split);
        if (split.train().length == 0) {
            throw new InputException(
                    data.name() + ": has no labelled training nodes (mark some as train, or give no split)");
        }
        int batchSize = plan.batchSize().orElse(Math.min(1024, Math.ceilDiv(split.train().length, 8)));
        base = new Setting(
                "base",
                new Sampler.Neighbor(plan.fanouts(), 0, batchSize),
                Batching.fixed(),
                Sharing.replicas(1),
                FeatureStore.auto());
    }

    /** As NeutronBench does for its bare graphs. */
    private Dataset filled(Dataset bare) {
        Dataset random = Placeholders.fill(bare, 128, 16, plan.seed());
        notes.add("The data has no " + (bare.labels() instanceof Labels.None ? "labels" : "features")
                + ", so random ones stand in: times and bytes hold, but scores say little.");
        return random;
    }

    Trainer trainer(Setting setting) {
        Trainer trainer = setting.apply(Trainer.on(engine)).seed(plan.seed()).learningRate(plan.learningRate());
        plan.scale().ifPresent(trainer::scale);
        return trainer;
    }

    /** The batches of the base setting. */
    Preview preview() {
        return new Preview(data.graph(), List.of(split.train()), base.sampler(), model.layers());
    }

    boolean offers(Device.Feature feature) {
        return engine.device().features().contains(feature);
    }

    void require(Device.Feature feature, String what) {
        if (!offers(feature)) {
            throw new RefusedException("the " + engine.device().name() + " device has no " + what
                    + " to study (use --device cuda or --device cpu)");
        }
    }

    /** What a row of features takes on the device, once it is encoded. */
    long rowBytes() {
        return (long) trainer(base).inputWidth(model, data) * Float.BYTES;
    }

    /** The share of the rows that the budget holds, rounded down to four places. */
    double cachedShare() {
        return plan.budget().isEmpty()
                ? 0.1
                : Math.min(
                        1,
                        Math.floor(1e4
                                        * plan.budget().getAsLong()
                                        / rowBytes()
                                        / data.graph().nodes())
                                / 1e4);
    }

    /** The rows that a cache of that share has. */
    int cachedRows(double share) {
        return (int) (share * data.graph().nodes());
    }

    /** How long the first setting runs before anything is timed, so that the JVM has compiled its code. */
    double warmUpSeconds() {
        return Math.min(2, plan.seconds());
    }

    void leaveOut(Setting setting, RuntimeException cause) {
        notes.add("\"" + setting.name() + "\" is left out: " + cause.getMessage() + ".");
    }

    /** The one with the least time, where NaN is the most. A note names any that came close. */
    <T> T least(List<T> results, Function<T, Setting> setting, ToDoubleFunction<T> time) {
        List<T> ranked =
                results.stream().sorted(Comparator.comparingDouble(time)).toList();
        String close = ranked.stream()
                .skip(1)
                .filter(other -> time.applyAsDouble(other) <= 1.1 * time.applyAsDouble(ranked.getFirst()))
                .map(other -> "\"" + setting.apply(other).name() + "\"")
                .collect(Collectors.joining(", "));
        if (!close.isEmpty()) {
            notes.add("Within a tenth of the winner's time, which may be chance: " + close + ".");
        }
        return ranked.getFirst();
    }

    Findings findings(Table summary, Table details, Chart plot, String subject, Setting winner, String reason) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("--model", plan.kind());
        options.put("--layers", model.layers());
        options.put("--hidden", plan.hidden());
        options.put("--lr", plan.learningRate());
        plan.scale().ifPresent(scale -> options.put("--scale", scale));
        return new Findings(
                summary,
                details,
                plot.titled(
                        subject + ": " + data.name() + " on " + engine.device().card()),
                winner.name(),
                reason,
                Stream.concat(Setting.words(options).stream(), winner.options().stream())
                        .toList(),
                List.copyOf(notes));
    }
}
