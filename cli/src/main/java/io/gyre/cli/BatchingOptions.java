package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Batching;
import io.gyre.models.Sampler;
import io.gyre.models.Selection;
import io.gyre.models.Switch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** How sampled training prepares its batches. */
final class BatchingOptions {
    @Option(
            names = "--fanout",
            split = ",",
            paramLabel = "N",
            description =
                    "The neighbours kept at each hop, the seeds' hop first; -1 keeps all (default: 25,10, or 15,10,5 for three layers).")
    List<Integer> fanouts = new ArrayList<>();

    @Option(
            names = "--rate",
            split = ",",
            paramLabel = "SHARE",
            description =
                    "Keep this share of each node's neighbours; with --fanout, whichever is more. A list is a schedule.")
    List<Double> rates = new ArrayList<>();

    @Option(
            names = "--selection",
            paramLabel = "random|cluster|sequence|independent",
            description = "Which training nodes share a batch (default: random).")
    Selection selection = Selection.RANDOM;

    @Option(
            names = "--switch-seconds",
            paramLabel = "T",
            description = "Go on to the next --batch-size and --rate after every T seconds of training.")
    Optional<Double> seconds;

    @Option(names = "--switch-epochs", paramLabel = "N", description = "Or after every N epochs.")
    Optional<Integer> epochs;

    @Option(
            names = "--switch-plateau",
            paramLabel = "N",
            description = "Or once N epochs have brought no new best validation score.")
    Optional<Integer> plateau;

    Sampler apply(Sampler sampler) {
        if (sampler instanceof Sampler.Neighbor neighbor) {
            return new Sampler.Neighbor(fanouts, rates.isEmpty() ? 0 : rates.getFirst(), neighbor.batchSize());
        }
        if (!fanouts.isEmpty() || !rates.isEmpty()) {
            throw new InputException("--fanout and --rate need --sampler neighbor");
        }
        return sampler;
    }

    Batching batching(List<Integer> sizes) {
        List<Switch> rules = Stream.of(
                        seconds.map(Switch.Seconds::new),
                        epochs.map(Switch.Epochs::new),
                        plateau.map(Switch.Plateau::new))
                .<Switch>flatMap(Optional::stream)
                .toList();
        if (rules.size() > 1) {
            throw new InputException("give only one of --switch-seconds, --switch-epochs and --switch-plateau");
        }
        return new Batching(
                selection,
                sizes.size() > 1 ? sizes : List.of(),
                rates.size() > 1 ? rates : List.of(),
                rules.stream().findAny());
    }
}
