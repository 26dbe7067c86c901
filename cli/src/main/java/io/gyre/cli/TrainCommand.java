package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.kernels.Engine;
import io.gyre.models.Checkpoints;
import io.gyre.models.ClassWeight;
import io.gyre.models.Metric;
import io.gyre.models.Model;
import io.gyre.models.Scale;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.models.Workers;
import io.gyre.runtime.Device;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "train", description = "Train a model, and keep its best validation epoch.")
final class TrainCommand implements Runnable {
    @Mixin
    RunFolder folder;

    @Mixin
    ConfigOption config;

    @Mixin
    ModelOptions modelOptions;

    @Option(names = "--epochs", paramLabel = "N", description = "The number of epochs (default: 200).")
    Optional<Integer> epochs;

    @Option(
            names = "--patience",
            paramLabel = "N",
            description = "Stop once N epochs have not raised the validation score (default: never).")
    Optional<Integer> patience;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "Stop once the epochs, without evaluation, have taken so long (default: never).")
    Optional<Double> timeLimit;

    @Option(
            names = "--class-weight",
            paramLabel = "none|balanced|CLASS=W,...",
            description = "How much each class counts in the loss (default: none).")
    Optional<ClassWeight> classWeight;

    @Option(names = "--lr", paramLabel = "RATE", description = "Adam's learning rate (default: 0.01).")
    Optional<Double> learningRate;

    @Option(
            names = "--lr-decay",
            paramLabel = "FACTOR",
            description = "Multiply the rate by this after every --lr-decay-every epochs (default: 1).")
    double decay = 1;

    @Option(names = "--lr-decay-every", paramLabel = "N", description = "See --lr-decay (default: 1).")
    int decayEvery = 1;

    @Option(
            names = "--weight-decay",
            paramLabel = "W",
            description = "The L2 penalty (default: 5e-4; 5e-5 with --bits; 0 without features).")
    Optional<Double> weightDecay;

    @Option(
            names = "--scale",
            paramLabel = "standard|rows|none",
            description = "How to scale features (default: standard for tables, else none).")
    Optional<Scale> scale;

    @Option(
            names = "--degree",
            negatable = true,
            description =
                    "Whether a node's number of neighbours is an input (default: for tables with a class under 10%%).")
    @Nullable
    Boolean degree;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            description = "accuracy, roc-auc, average-precision or micro-f1 (default: by the labels).")
    Optional<Metric> metric;

    @Option(
            names = "--positive",
            paramLabel = "CLASS",
            description = "Of two classes, the one that scores are about (default: the rarer).")
    Optional<String> positive;

    @Option(names = "--seed", paramLabel = "N", description = "The first run's seed (default: 0).")
    Optional<Long> seed;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Train this often, report the mean and save the best (default: 1).")
    Optional<Integer> runs;

    @Option(
            names = "--reorder",
            negatable = true,
            description = "Whether to renumber the nodes for speed, inside the job (default: if it is long enough).")
    @Nullable
    Boolean reorder;

    @Mixin
    SamplerOptions samplerOptions;

    @Mixin
    BatchingOptions batchingOptions;

    @Mixin
    SharingOptions sharingOptions;

    @Mixin
    WorkersOption workersOption;

    @Mixin
    StoreOptions storeOptions;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        // Options that no kind of layer takes are refused before any data is read.
        var _ = modelOptions.model(Model.Kind.GCN);
        Optional<Checkpoints> checkpoints = folder.checkpoints();
        sharingOptions.check(workersOption.count.isPresent());
        if (workersOption.count.isEmpty()) {
            engineOptions.use(console, engine -> {
                if (engine.device().computeCapability() > 0
                        && sharingOptions.replicas.orElse(1) > engine.device().siblings()) {
                    console.note("There are more replicas than the "
                            + engine.device().name() + " device has GPUs, so some share one.");
                }
                train(trainer(engine, Optional.empty()), engine.identity(), checkpoints);
            });
            return;
        }
        workersOption.use(engineOptions, dataOptions, workers -> {
            try (Device driver = Device.open("cpu")) {
                train(trainer(Engine.on(driver), Optional.of(workers)), workers.identify(), checkpoints);
            }
        });
    }

    private void train(Trainer trainer, Engine.Identity device, Optional<Checkpoints> checkpoints) {
        Dataset data = config.open(dataOptions, console);
        checkpoints.ifPresent(trainer::checkpoints);
        try (Interrupts interrupts =
                new Interrupts(() -> console.note("Stopping after this epoch. Press Ctrl-C again to stop at once."))) {
            TrainedModel trained = Training.fit(
                    trainer.stopWhen(interrupts::wereReceived),
                    modelOptions.model(Model.Kind.defaultFor(data)),
                    data,
                    console);
            folder.save(trained, console);
            Training.print(trained, data, device, console);
        }
    }

    private Trainer trainer(Engine engine, Optional<Workers> workers) {
        boolean shared = workers.isPresent() || sharingOptions.replicas.isPresent();
        Trainer trainer = modelOptions
                .preset
                .map(chosen -> chosen.trainer(engine))
                .orElse(Trainer.on(engine))
                .sampler(batchingOptions.apply(
                        samplerOptions.sampler(shared ? SamplerOptions.Kind.NEIGHBOR : SamplerOptions.Kind.FULL)))
                .batching(batchingOptions.batching(samplerOptions.batchSizes))
                .sharing(sharingOptions.sharing(workers))
                .features(storeOptions.store())
                .learningRateDecay(decay, decayEvery);
        timeLimit.ifPresent(trainer::timeLimit);
        Optional.ofNullable(reorder).ifPresent(trainer::reorder);
        Optional.ofNullable(degree).ifPresent(trainer::degree);
        epochs.ifPresent(trainer::epochs);
        patience.ifPresent(trainer::patience);
        classWeight.ifPresent(trainer::classWeight);
        learningRate.ifPresent(trainer::learningRate);
        weightDecay.ifPresent(trainer::weightDecay);
        scale.ifPresent(trainer::scale);
        metric.ifPresent(trainer::metric);
        positive.ifPresent(trainer::positive);
        seed.ifPresent(trainer::seed);
        runs.ifPresent(trainer::runs);
        return trainer;
    }
}
