package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Split;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import io.gyre.kernels.Engine;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who shares the work of sampled training. Each has a share of the training nodes, and takes a batch of them in every step. All take
 * the same number of steps, so a larger share comes in larger batches.
 *
 * @param workers empty for replicas in this process
 * @param partition one of your own, in place of the partitioner's
 */
public record Sharing(
        int count, Optional<Workers> workers, int syncEvery, Partitioner partitioner, Optional<Partition> partition) {
    private static final int MOST_REPLICAS = 64;

    public Sharing {
        InputException.require(
                count >= 1 && (workers.isPresent() || count <= MOST_REPLICAS),
                "--replicas",
                count,
                "1 to " + MOST_REPLICAS);
        InputException.require(syncEvery >= 1, "--sync-every", syncEvery, "1 or more");
        if (workers.isEmpty() && syncEvery > 1) {
            throw new InputException("--sync-every needs --workers, since replicas average in every step");
        }
        if (partition.map(Partition::parts).orElse(count) != count) {
            throw new InputException(
                    "the partition has " + partition.orElseThrow().parts() + " parts, not " + count);
        }
    }

    /**
     * Replicas in this process, on one GPU each as far as those go round. Their gradients are averaged in every step, so the update
     * is that of the joined batch.
     */
    public static Sharing replicas(int count) {
        return new Sharing(count, Optional.empty(), 1, Partitioner.HASH, Optional.empty());
    }

    /** Workers in other processes, whose weights are averaged after every 32 steps, and at the end of each epoch. */
    public static Sharing workers(Workers workers) {
        return new Sharing(workers.count(), Optional.of(workers), 32, Partitioner.HASH, Optional.empty());
    }

    public Sharing withSyncEvery(int steps) {
        return new Sharing(count, workers, steps, partitioner, partition);
    }

    /** The default is {@link Partitioner#HASH}. */
    public Sharing by(Partitioner wanted) {
        return new Sharing(count, workers, syncEvery, wanted, Optional.empty());
    }

    public Sharing by(Partition own) {
        return new Sharing(count, workers, syncEvery, partitioner, Optional.of(own));
    }

    List<int[]> shares(Graph graph, Split split, int hops, long seed) {
        if (count > split.train().length) {
            throw new InputException("there are only " + split.train().length + " training nodes to share among "
                    + count + " (use fewer replicas or workers)");
        }
        if (partition.filter(own -> own.start(count) != graph.nodes()).isPresent()) {
            throw new InputException("the partition is one of another graph");
        }
        return count == 1
                ? List.of(split.train())
                : partition
                        .orElseGet(() -> partitioner.partition(graph, split, hops, count, seed))
                        .share(split.train());
    }

    /** That of each replica. */
    List<Engine> engines(Engine first) {
        return IntStream.range(0, count)
                .mapToObj(replica -> first.withDevice(first.device().sibling(replica)))
                .toList();
    }

    /** For checkpoints, which hold this text. */
    String settings() {
        return count == 1
                ? ""
                : ", " + count + (workers.isPresent() ? " workers every " + syncEvery : " replicas") + " by "
                        + partition
                                .map(own -> Integer.toHexString(Arrays.hashCode(own.order())))
                                .orElse(partitioner.name());
    }
}
