package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Sampler;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Which nodes and edges a pass works on at a time. */
final class SamplerOptions {
    enum Kind {
        FULL,
        CLUSTER
    }

    @Option(
            names = "--sampler",
            paramLabel = "full|cluster",
            description =
                    "The whole graph at once (the default), or batches of clusters, without the edges between batches.")
    Kind kind = Kind.FULL;

    @Option(
            names = "--parts",
            paramLabel = "N",
            description = "The number of clusters (default: one for 256 nodes, and at most 1500).")
    Optional<Integer> parts;

    @Option(names = "--batch-size", paramLabel = "N", description = "The clusters in a batch (default: 20).")
    Optional<Integer> batchSize;

    Sampler sampler() {
        if (kind == Kind.FULL) {
            if (parts.isPresent() || batchSize.isPresent()) {
                throw new InputException("--parts and --batch-size need --sampler cluster");
            }
            return Sampler.full();
        }
        Sampler.Cluster cluster = parts.map(Sampler.cluster()::parts).orElse(Sampler.cluster());
        return batchSize.map(cluster::batchSize).orElse(cluster);
    }
}
