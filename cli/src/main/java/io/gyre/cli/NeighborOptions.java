package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** How many neighbours sampling keeps. */
final class NeighborOptions {
    @Option(
            names = "--fanout",
            split = ",",
            paramLabel = "N",
            description =
                    "The neighbours kept at each hop, the seeds' hop first; -1 keeps all (default: 25,10, or 15,10,5 for three layers).")
    List<Integer> fanouts = new ArrayList<>();

    @Option(
            names = "--rate",
            paramLabel = "SHARE",
            description = "Keep this share of each node's neighbours; with --fanout, whichever is more.")
    Optional<Double> rate;

    Sampler apply(Sampler sampler) {
        if (sampler instanceof Sampler.Neighbor neighbor) {
            return new Sampler.Neighbor(fanouts, rate.orElse(0.0), neighbor.batchSize());
        }
        if (!fanouts.isEmpty() || rate.isPresent()) {
            throw new InputException("--fanout and --rate need --sampler neighbor");
        }
        return sampler;
    }
}
