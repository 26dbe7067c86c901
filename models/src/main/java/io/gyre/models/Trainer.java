package io.gyre.models;

import static io.gyre.graph.InputException.require;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.runtime.Device;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Trains with Adam, and keeps the epoch with the best validation score: the latest, among equals.
 * The same seed on the same device gives the same bits; for MaxK or sampling on a GPU, only with a deterministic engine.
 */
public final class Trainer {
    private final Engine engine;
    private int epochs = 200;
    private int patience = Integer.MAX_VALUE;
    private int runs = 1;
    private ClassWeight classWeight = ClassWeight.none();
    private double seconds = Double.POSITIVE_INFINITY;
    private LearningRate learningRate = new LearningRate(0.01f, 1, 1);
    private @Nullable Float weightDecay;
    private Sampler sampler = Sampler.full();
    private FeatureStore store = FeatureStore.auto();
    private Batching batching = Batching.fixed();
    private Sharing sharing = Sharing.replicas(1);
    private @Nullable Boolean reorder;
    private long seed;
    private @Nullable Scale scale;
    private @Nullable Boolean degree;
    private @Nullable Metric metric;
    private @Nullable String positive;
    private Optional<Checkpoints> checkpoints = Optional.empty();
    private BooleanSupplier stop = () -> false;
    private Consumer<Epoch> listener = _ -> {};

    private Trainer(Engine engine) {
        this.engine = engine;
    }

    public static Trainer on(Device device) {
        return on(Engine.on(device));
    }

    public static Trainer on(Engine engine) {
        return new Trainer(engine);
    }

    /** The default is 200. */
    public Trainer epochs(int count) {
        require(count >= 1, "--epochs", count, "1 or more");
        epochs = count;
        return this;
    }

    /** Ends a run once so many epochs in a row have not raised the validation score. By default all epochs run. */
    public Trainer patience(int count) {
        require(count >= 1, "--patience", count, "1 or more");
        patience = count;
        return this;
    }

    /** Ends a run once its epochs, without their evaluation, have taken so long. By default there is no limit. */
    public Trainer timeLimit(double inSeconds) {
        require(inSeconds > 0, "--time-limit", inSeconds, "a number of seconds above 0");
        seconds = inSeconds;
        return this;
    }

    /** The default is {@link ClassWeight#none}, under which scores are probabilities. */
    public Trainer classWeight(ClassWeight wanted) {
        classWeight = wanted;
        return this;
    }

    /** Trains this many times, from consecutive seeds, and keeps the run with the best validation score. */
    public Trainer runs(int count) {
        require(count >= 1, "--runs", count, "1 or more");
        runs = count;
        return this;
    }

    /** The default is 0.01. */
    public Trainer learningRate(double rate) {
        require(rate > 0 && Float.isFinite((float) rate), "--lr", rate, "a number above 0");
        learningRate = new LearningRate((float) rate, learningRate.factor(), learningRate.epochs());
        return this;
    }

    /** Multiplies the learning rate by a factor after every so many epochs. By default it stays. */
    public Trainer learningRateDecay(double factor, int every) {
        require(factor > 0 && factor <= 1, "--lr-decay", factor, "a factor above 0, up to 1");
        require(every >= 1, "--lr-decay-every", every, "1 or more");
        learningRate = new LearningRate(learningRate.first(), factor, every);
        return this;
    }

    /** The default is 5e-4; 5e-5 for a quantized model; and 0 with embeddings, whose small gradients it would drown. */
    public Trainer weightDecay(double decay) {
        require(decay >= 0 && Float.isFinite((float) decay), "--weight-decay", decay, "0 or more");
        weightDecay = (float) decay;
        return this;
    }

    /** What a step sees; the default is the whole graph. Scores are always those on the whole graph. */
    public Trainer sampler(Sampler wanted) {
        sampler = wanted;
        return this;
    }

    /** Where sampled training keeps the features. By default that depends on the free memory. */
    public Trainer features(FeatureStore wanted) {
        store = wanted;
        return this;
    }

    /** How sampled training selects its batches, and changes their size or rate. The default is {@link Batching#fixed}. */
    public Trainer batching(Batching wanted) {
        batching = wanted;
        return this;
    }

    /** Shares sampled training among replicas or workers. Workers compute with their own engine, and not with this trainer's. */
    public Trainer sharing(Sharing wanted) {
        sharing = wanted;
        return this;
    }

    /**
     * Whether training on the whole graph first renumbers the nodes, so that neighbours lie close in memory. That changes
     * only rounding. By default it does so if the job is long enough to repay it.
     */
    public Trainer reorder(boolean wanted) {
        reorder = wanted;
        return this;
    }

    /** Decides the first weights, dropout, batches, and the split of data that has none. The default is 0. */
    public Trainer seed(long first) {
        seed = first;
        return this;
    }

    /** The default is {@code STANDARD} for tables, and {@code NONE} for all else. */
    public Trainer scale(Scale wanted) {
        scale = wanted;
        return this;
    }

    /**
     * Whether each node's number of neighbours is one more input. By default it is for tables that are scaled to
     * {@code STANDARD} and have two classes, one of them under 10%.
     */
    public Trainer degree(boolean wanted) {
        degree = wanted;
        return this;
    }

    /**
     * The default is accuracy; for two classes ROC-AUC, or average precision if one is under 10%; for multiple labels
     * micro-F1.
     */
    public Trainer metric(Metric wanted) {
        metric = wanted;
        return this;
    }

    /** Of two classes, the one that scores are about. The default is the rarer. */
    public Trainer positive(String className) {
        positive = className;
        return this;
    }

    public Trainer onEpoch(Consumer<Epoch> action) {
        listener = action;
        return this;
    }

    /** By default there are none. A run that is resumed gives the bits that an unbroken one does. */
    public Trainer checkpoints(Checkpoints wanted) {
        checkpoints = Optional.of(wanted);
        return this;
    }

    /** It is asked after each epoch. If it says yes, training saves any checkpoint and throws a {@link StoppedException}. */
    public Trainer stopWhen(BooleanSupplier wanted) {
        stop = wanted;
        return this;
    }

    /** An epoch's place among the {@link #totalEpochs}, from 1. */
    public long placeOf(Epoch epoch) {
        return (epoch.run() - 1L) * epochs + epoch.number();
    }

    /** The most epochs over all runs. */
    public long totalEpochs() {
        return (long) runs * epochs;
    }

    /**
     * Trains the model on the data.
     *
     * @throws DivergedException if the loss or the weights blow up
     */
    public TrainedModel fit(Model model, Dataset data) {
        Fitting fitting = new Fitting(
                new Fitting.Schedule(seed, runs, epochs, patience, seconds, learningRate, listener, stop),
                data,
                new Checkpointer(checkpoints, () -> settings(model, data)));
        return fitting.fit(runSeed -> task(model, data, data.splitOr(runSeed)), jobs(model, data));
    }

    private Fitting.Task task(Model model, Dataset data, Split split) {
        Description description = describe(model, data, split);
        Metric measure = metric != null ? metric : Metric.defaultFor(description.target(), data.labels());
        measure.requireFits(description.target());
        return new Fitting.Task(description, split, measure);
    }

    /** All that decides a run's course, but for the device. A single run may be resumed to more epochs. Checkpoints hold these texts. */
    private Map<String, String> settings(Model model, Dataset data) {
        Map<String, String> settings = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> put =
                (name, value) -> settings.put(name, Objects.toString(value, "at its default"));
        put.accept("--model", model.kind().name().toLowerCase(Locale.ROOT));
        put.accept("--layers", model.layers());
        put.accept("--hidden", model.hidden());
        put.accept("--activation", model.activation().name());
        put.accept("--dropout", model.dropout());
        put.accept("--layer-norm", model.layerNorm());
        put.accept("--residual", model.residual());
        put.accept("--bits", model.bits());
        put.accept("--heads", model.heads());
        put.accept("the form of layers", model.form());
        put.accept("--seed", seed);
        put.accept("--runs", runs == 1 ? "1" : runs + " of " + epochs + " epochs and a patience of " + patience);
        put.accept("--lr", learningRate.settings());
        put.accept("--weight-decay", decay(model, data));
        put.accept(
                "--class-weight",
                classWeight instanceof ClassWeight.Given given ? new TreeMap<>(given.weights()) : "balanced");
        put.accept("--scale", scaling(data));
        put.accept("--degree", countsDegree(data));
        put.accept("--metric", metric);
        put.accept("--positive", positive);
        put.accept("--sampler", jobs().settings());
        settings.putAll(Fingerprint.of(data));
        return settings;
    }

    private float decay(Model model, Dataset data) {
        return weightDecay != null
                ? weightDecay
                : data.features().columns() == 0 ? 0 : model.isQuantized() ? 5e-5f : 5e-4f;
    }

    private Scale scaling(Dataset data) {
        return scale != null ? scale : data.hasNodeTable() ? Scale.STANDARD : Scale.NONE;
    }

    private boolean countsDegree(Dataset data) {
        return degree != null
                ? degree
                : data.hasNodeTable() && scaling(data) == Scale.STANDARD && Target.hasRareClass(data.labels());
    }

    /** The number of inputs that the data's features become, once they are encoded. */
    public int inputWidth(Model model, Dataset data) {
        return describe(model, data, data.splitOr(seed)).features();
    }

    /** The first run, ready for its first epoch. */
    public Stepper stepper(Model model, Dataset data) {
        BiFunction<Description, Split, Job> jobs = jobs(model, data);
        Split split = data.splitOr(seed);
        Job job = jobs.apply(describe(model, data, split), split);
        job.restart(seed, learningRate.first());
        return new Stepper(job);
    }

    /** Does what all runs share, and returns how to compile one. */
    private BiFunction<Description, Split, Job> jobs(Model model, Dataset data) {
        if (data.features().columns() == 0
                && (model.isQuantized() || Boolean.TRUE.equals(degree) || (scale != null && scale != Scale.NONE))) {
            throw new InputException(
                    data.name()
                            + ": has no features, and learned embeddings take no --scale, --degree or --bits (leave them out; quantize can follow training)");
        }
        if (data.labels() instanceof Labels.None) {
            throw new InputException(
                    data.name() + ": has no labels to train on (add a label column, or name one with --label)");
        }
        if (jobs().isDeterministic()
                && (Double.isFinite(seconds)
                        || batching.rule()
                                .filter(Switch.Seconds.class::isInstance)
                                .isPresent())) {
            throw new InputException(
                    "--deterministic cannot follow the clock (in place of --time-limit or --switch-seconds, count epochs)");
        }
        return jobs().prepare(
                        data,
                        (description, split) ->
                                Objective.of(decay(model, data), classWeight, description, data, split.train()),
                        () -> reorder != null
                                ? reorder
                                : Arrangement.repays(engine.device(), model, data.graph(), totalEpochs()));
    }

    private Jobs jobs() {
        return new Jobs(engine, sampler, store, batching, sharing, seed);
    }

    private Description describe(Model model, Dataset data, Split split) {
        if (split.train().length == 0) {
            throw new InputException(
                    data.name() + ": has no labelled training nodes (mark some as train, or give no split)");
        }
        Description description = Description.of(
                model,
                data.features().columns() == 0
                        ? Embeddings.untrained(data, model.hidden())
                        : Encoding.fit(data, split.train(), scaling(data), countsDegree(data)),
                Target.of(data.name(), data.labels(), split.train(), positive),
                data);
        return model.isQuantized() ? description.quantized(model.bits(), data) : description;
    }
}
