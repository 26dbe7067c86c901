package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Which nodes and edges a pass works on at a time. */
final class SamplerOptions {
    enum Kind {
        FULL,
        NEIGHBOR,
        CLUSTER
    }

    @Option(
            names = "--sampler",
            paramLabel = "full|neighbor|cluster",
            description =
                    "The whole graph at once (the default); batches of nodes with some of their neighbours, which only training samples; or batches of clusters, without the edges between them.")
    Optional<Kind> kind;

    @Option(
            names = "--parts",
            paramLabel = "N",
            description = "The number of clusters (default: one for 256 nodes, and at most 1500).")
    Optional<Integer> parts;

    @Option(
            names = "--batch-size",
            split = ",",
            paramLabel = "N",
            description =
                    "The nodes in a batch (default: 1024), or the clusters (default: 20). A list of nodes is a schedule.")
    List<Integer> batchSizes = new ArrayList<>();

    /** With the first of the batch sizes. */
    Sampler sampler(Kind otherwise) {
        Kind used = kind.orElse(otherwise);
        Optional<Integer> batchSize = batchSizes.stream().findFirst();
        if (used != Kind.CLUSTER && parts.isPresent()) {
            throw new InputException("--parts needs --sampler cluster");
        }
        if (used == Kind.NEIGHBOR) {
            return batchSize.map(Sampler.neighbor()::batchSize).orElse(Sampler.neighbor());
        }
        if (batchSizes.size() > 1) {
            throw new InputException("a list for --batch-size needs --sampler neighbor");
        }
        if (used == Kind.FULL) {
            if (batchSize.isPresent()) {
                throw new InputException("--batch-size needs --sampler neighbor or --sampler cluster");
            }
            return Sampler.full();
        }
        Sampler.Cluster cluster = parts.map(Sampler.cluster()::parts).orElse(Sampler.cluster());
        return batchSize.map(cluster::batchSize).orElse(cluster);
    }
}
