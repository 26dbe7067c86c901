package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.graph.partition.Partitioner;
import io.gyre.models.Sharing;
import io.gyre.models.Workers;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Who shares the work of training. */
final class SharingOptions {
    @Option(
            names = "--replicas",
            paramLabel = "N",
            description =
                    "Train on N GPUs of this host, with a batch each and one update. It implies --sampler neighbor.")
    Optional<Integer> replicas;

    @Option(
            names = "--partitioner",
            paramLabel = "METHOD",
            description =
                    "Shares the training nodes among replicas or workers: any --method of gyre partition (default: hash).")
    Optional<Partitioner> partitioner;

    @Option(
            names = "--sync-every",
            paramLabel = "STEPS",
            description =
                    "The steps after which workers average their weights, as they also do after each epoch (default: 32).")
    Optional<Integer> syncEvery;

    /** Before any worker starts. */
    void check(boolean hasWorkers) {
        if (hasWorkers && replicas.isPresent()) {
            throw new InputException("a worker uses one GPU (leave out --replicas, and raise --workers)");
        }
        if (!hasWorkers && syncEvery.isPresent()) {
            throw new InputException("--sync-every needs --workers");
        }
        if (!hasWorkers && replicas.isEmpty() && partitioner.isPresent()) {
            throw new InputException("--partitioner needs --replicas or --workers");
        }
    }

    Sharing sharing(Optional<Workers> workers) {
        Sharing sharing = workers.map(Sharing::workers).orElseGet(() -> Sharing.replicas(replicas.orElse(1)));
        sharing = syncEvery.map(sharing::withSyncEvery).orElse(sharing);
        return partitioner.isPresent() ? sharing.by(partitioner.get()) : sharing;
    }
}
