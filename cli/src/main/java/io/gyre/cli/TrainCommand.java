package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import io.gyre.models.Activation;
import io.gyre.models.Checkpoints;
import io.gyre.models.ClassWeight;
import io.gyre.models.Metric;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Preset;
import io.gyre.models.Scale;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "train", description = "Train a model, and keep its best validation epoch.")
final class TrainCommand implements Runnable {
    @Mixin
    RunFolder folder;

    @Option(
            names = "--model",
            paramLabel = "gcn|sage|gin|gat",
            description = "The kind of layer (default: sage for tables with features, else gcn).")
    Optional<Model.Kind> kind;

    @Option(names = "--layers", paramLabel = "N", description = "The number of layers (default: 2).")
    Optional<Integer> layers;

    @Option(names = "--hidden", paramLabel = "N", description = "The width between layers (default: 64).")
    Optional<Integer> hidden;

    @Option(
            names = "--heads",
            paramLabel = "N",
            description =
                    "For gat: the heads that share a hidden layer (default: 8, or as many of those as divide its width).")
    Optional<Integer> heads;

    @Option(
            names = "--activation",
            paramLabel = "NAME",
            description = "relu (the default), or one of your own from --variants.")
    Optional<String> activation;

    @Option(
            names = "--maxk",
            paramLabel = "K",
            description = "In place of ReLU, keep the K largest values of each row, which makes aggregation sparse.")
    Optional<Integer> maxK;

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description =
                    "MaxK-GNN's architecture and settings for flickr, reddit, yelp, ogbn-products or ogbn-proteins. Other options change them.")
    Optional<Preset> preset;

    @Option(names = "--dropout", paramLabel = "P", description = "The share of hidden values dropped (default: 0.5).")
    Optional<Double> dropout;

    @Option(names = "--layer-norm", description = "Normalise hidden layers before their activation.")
    boolean layerNorm;

    @Option(names = "--residual", description = "Hidden layers after the first add their input to their output.")
    boolean residual;

    @Option(
            names = "--bits",
            paramLabel = "B",
            description = "Quantize features, weights and activations to 1 to 8 bits (default: floats).")
    Optional<Integer> bits;

    @Option(names = "--epochs", paramLabel = "N", description = "The number of epochs (default: 200).")
    Optional<Integer> epochs;

    @Option(
            names = "--patience",
            paramLabel = "N",
            description = "Stop once N epochs have not raised the validation score (default: never).")
    Optional<Integer> patience;

    @Option(
            names = "--class-weight",
            paramLabel = "none|balanced|CLASS=W,...",
            description = "How much each class counts in the loss (default: none).")
    Optional<ClassWeight> classWeight;

    @Option(names = "--lr", paramLabel = "RATE", description = "Adam's learning rate (default: 0.01).")
    Optional<Double> learningRate;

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
    NeighborOptions neighborOptions;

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
        var _ = model(kind.orElse(Model.Kind.GCN));
        Optional<Checkpoints> checkpoints = folder.checkpoints();
        engineOptions.use(console, engine -> {
            Trainer trainer = trainer(engine);
            Dataset data = dataOptions.open(LoadOptions.defaults(), console);
            checkpoints.ifPresent(trainer::checkpoints);
            try (Interrupts interrupts = new Interrupts(
                    () -> console.note("Stopping after this epoch. Press Ctrl-C again to stop at once."))) {
                TrainedModel trained = Training.fit(
                        trainer.stopWhen(interrupts::wereReceived),
                        model(kind.orElse(Model.Kind.defaultFor(data))),
                        data,
                        console);
                folder.save(trained, console);
                Training.print(trained, data, engine, console);
            }
        });
    }

    private Model model(Model.Kind used) {
        if (maxK.isPresent() && activation.isPresent()) {
            throw new InputException("--maxk is an activation too (leave out --maxk or --activation)");
        }
        Models models = preset.map(chosen -> chosen.model(used))
                .orElse(Models.of(used))
                .layerNorm(layerNorm)
                .residual(residual);
        layers.ifPresent(models::layers);
        hidden.ifPresent(models::hidden);
        heads.ifPresent(models::heads);
        activation.map(Activation::named).ifPresent(models::activation);
        maxK.map(Activation::maxK).ifPresent(models::activation);
        dropout.ifPresent(models::dropout);
        bits.ifPresent(models::bits);
        return models.build();
    }

    private Trainer trainer(Engine engine) {
        Trainer trainer = preset.map(chosen -> chosen.trainer(engine))
                .orElse(Trainer.on(engine))
                .sampler(neighborOptions.apply(samplerOptions.sampler()))
                .features(storeOptions.store());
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
