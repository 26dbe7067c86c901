package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Activation;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Preset;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The architecture to train. */
final class ModelOptions {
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

    Model model(Model.Kind otherwise) {
        Model.Kind used = kind.orElse(otherwise);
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
}
