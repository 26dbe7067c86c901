package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Clusters;
import io.gyre.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Trains with Adam, and keeps the epoch with the best validation score: the latest, among equals.
 * The same seed on the same device gives the same bits; for MaxK or sampling on a GPU, only with a deterministic engine.
 */
public final class Trainer {
    /** A stable cross-entropy stays finite long after a run is lost, so this much growth counts as divergence too. */
    private static final double EXPLOSION = 1e6;

    private record Outcome(
            Description description, Metric metric, Map<String, float[]> weights, Report.Run run, long bytes) {}

    private record Scoring(Metric metric, Labels labels, Split split) {
        double of(Predictions predictions, int[] nodes, int epoch) {
            if (!predictions.isFinite()) {
                throw new DivergedException(epoch, "the predictions are no longer finite");
            }
            return metric.score(predictions, labels, nodes);
        }

        double baseline(Target target) {
            return metric.score(
                    Predictions.constant(target, labels.shares(split.train()), split.test().length),
                    labels,
                    split.test());
        }
    }

    private final Engine engine;
    private int epochs = 200;
    private int patience = Integer.MAX_VALUE;
    private int runs = 1;
    private ClassWeight classWeight = ClassWeight.none();
    private float learningRate = 0.01f;
    private @Nullable Float weightDecay;
    private Sampler sampler = Sampler.full();
    private FeatureStore store = FeatureStore.auto();
    private @Nullable Boolean reorder;
    private long seed;
    private @Nullable Scale scale;
    private @Nullable Boolean degree;
    private @Nullable Metric metric;
    private @Nullable String positive;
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
        learningRate = (float) rate;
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
        BiFunction<Description, Split, Job> jobs = jobs(model, data);
        List<Report.Run> finished = new ArrayList<>();
        Outcome best = null;
        do {
            Split split = data.splitOr(seed + finished.size());
            Description description = describe(model, data, split);
            Metric measure = metric != null ? metric : Metric.defaultFor(description.target(), data.labels());
            measure.requireFits(description.target());
            try (Job job = jobs.apply(description, split)) {
                // Runs share one compiled job, unless each draws its own split.
                do {
                    Outcome next =
                            run(job, finished.size() + 1, description, new Scoring(measure, data.labels(), split));
                    finished.add(next.run);
                    best = best == null
                                    || next.run.best().valid() > best.run.best().valid()
                            ? next
                            : best;
                } while (finished.size() < runs && data.split().isPresent());
            }
        } while (finished.size() < runs);
        Report report = new Report(best.metric, List.copyOf(finished), best.bytes);
        return new TrainedModel(best.description, best.weights, Optional.of(report));
    }

    /** The first run, ready for its first epoch. */
    public Stepper stepper(Model model, Dataset data) {
        BiFunction<Description, Split, Job> jobs = jobs(model, data);
        Split split = data.splitOr(seed);
        Job job = jobs.apply(describe(model, data, split), split);
        job.restart(seed, learningRate);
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
        float decay = weightDecay != null
                ? weightDecay
                : data.features().columns() == 0 ? 0 : model.isQuantized() ? 5e-5f : 5e-4f;
        BiFunction<Description, Split, Objective> objective =
                (description, split) -> Objective.of(decay, classWeight, description, data, split.train());
        if (sampler instanceof Sampler.Sampled sampled) {
            return (description, split) -> new SampledJob(SampledSetup.of(
                    engine, description, data, split, objective.apply(description, split), sampled, store));
        }
        if (!store.equals(FeatureStore.auto())) {
            throw new InputException(
                    "--transfer, --cache and the other options of the feature store need --sampler neighbor");
        }
        Optional<Clusters> clusters = sampler instanceof Sampler.Cluster cluster
                ? Optional.of(cluster.cut(data.graph(), seed))
                : Optional.empty();
        boolean reorders = clusters.isEmpty()
                && (reorder != null
                        ? reorder
                        : Arrangement.repays(engine.device(), model, data.graph(), totalEpochs()));
        Arrangement arranged = reorders ? Arrangement.forLocality(data, engine.log()) : Arrangement.asGiven(data);
        return (description, split) -> new TrainingJob(
                engine, description, arranged, arranged.arrange(split), objective.apply(description, split), clusters);
    }

    private Outcome run(Job job, int run, Description description, Scoring scoring) {
        job.restart(seed + run - 1, learningRate);
        List<Epoch> history = new ArrayList<>();
        Map<String, float[]> weights = Map.of();
        int best = 0;
        float untrained = 0;
        int raised = 0;
        while (history.size() < epochs && history.size() - raised < patience) {
            int number = history.size() + 1;
            long start = System.nanoTime();
            Job.Losses losses = job.epoch(((seed + run - 1) << Integer.SIZE) + number);
            double millis = (System.nanoTime() - start) / 1e6;
            untrained = number == 1 ? losses.first() : untrained;
            requireStable(losses.mean(), untrained, number);
            Epoch epoch = new Epoch(
                    run, number, losses.mean(), scoring.of(job.validate(), scoring.split.valid(), number), millis);
            history.add(epoch);
            // Without a validation score, every epoch replaces the one before, and counts as progress.
            raised = number > 1 && epoch.valid() <= history.get(best).valid() ? raised : number;
            if (!(epoch.valid() < history.get(best).valid())) {
                best = history.size() - 1;
                weights = job.weights();
            }
            listener.accept(epoch);
        }
        if (!weights.values().stream().allMatch(Floats::areFinite)) {
            throw new DivergedException(best + 1, "the weights are no longer finite");
        }
        Report.Run result = new Report.Run(
                List.copyOf(history),
                history.get(best),
                scoring.of(job.test(weights), scoring.split.test(), best + 1),
                scoring.baseline(description.target()));
        return new Outcome(description, scoring.metric, weights, result, job.bytes());
    }

    private static void requireStable(float loss, float untrained, int epoch) {
        if (!Float.isFinite(loss)) {
            throw new DivergedException(epoch, "the loss is no longer finite");
        }
        if (loss > EXPLOSION * Math.max(1, untrained)) {
            throw new DivergedException(epoch, "the loss has grown from " + untrained + " to " + loss);
        }
    }

    private Description describe(Model model, Dataset data, Split split) {
        if (split.train().length == 0) {
            throw new InputException(
                    data.name() + ": has no labelled training nodes (mark some as train, or give no split)");
        }
        Scale scaling = scale != null ? scale : data.hasNodeTable() ? Scale.STANDARD : Scale.NONE;
        boolean counts = degree != null
                ? degree
                : data.hasNodeTable() && scaling == Scale.STANDARD && Target.hasRareClass(data.labels());
        Description description = Description.of(
                model,
                data.features().columns() == 0
                        ? Embeddings.untrained(data, model.hidden())
                        : Encoding.fit(data, split.train(), scaling, counts),
                Target.of(data.name(), data.labels(), split.train(), positive),
                data);
        return model.isQuantized() ? description.quantized(model.bits(), data) : description;
    }

    private static void require(boolean valid, String option, Number value, String remedy) {
        if (!valid) {
            throw new InputException(option + " is " + value + " (use " + remedy + ")");
        }
    }
}
