package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.models.batches.BlockSampler;
import io.gyre.models.batches.Clusters;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Which nodes and edges a pass works on at a time. */
public sealed interface Sampler {
    /** The whole graph at once. */
    static Sampler full() {
        return new Full();
    }

    /** Batches of 20 parts, out of 1500 or of as many as give each part 256 nodes, if those are fewer. */
    static Cluster cluster() {
        return new Cluster(OptionalInt.empty(), 20);
    }

    /**
     * Batches of 1024 training nodes, and so many neighbours of each at each hop, the seeds' hop first; -1 keeps all. With
     * none given, they are 25, 10 for up to two layers, and otherwise 15, 10, 5, 5 and so on.
     */
    static Neighbor neighbor(int... fanouts) {
        return new Neighbor(Arrays.stream(fanouts).boxed().toList(), 0, Neighbor.BATCH_SIZE);
    }

    /** Batches of so many training nodes, around which a sampler of your own finds the edges. */
    static Own own(BlockSampler sampler, int batchSize) {
        return new Own(sampler, batchSize);
    }

    private static void requireBatch(int size) {
        InputException.require(size >= 1, "--batch-size", size, "1 or more");
    }

    /** Steps on batches of training nodes. It only trains: scores and predictions use all edges. */
    sealed interface Sampled extends Sampler {
        int batchSize();
    }

    /** See {@link #own}. */
    record Own(BlockSampler sampler, int batchSize) implements Sampled {
        public Own {
            requireBatch(batchSize);
        }
    }

    /**
     * Neighbours are drawn uniformly and without replacement, on the device.
     *
     * @param rate a share of each node's neighbours to keep, rounded down, where that is more than the fan-out
     */
    record Neighbor(List<Integer> fanouts, double rate, int batchSize) implements Sampled, Serializable {
        private static final int BATCH_SIZE = 1024;

        public Neighbor {
            fanouts = List.copyOf(fanouts);
            requireBatch(batchSize);
            InputException.require(rate >= 0 && rate <= 1, "--rate", rate, "a share from 0 to 1");
            for (int fanout : fanouts) {
                if (fanout < -1) {
                    throw new InputException("--fanout has " + fanout + " (use 0 or more, or -1 for all neighbours)");
                }
            }
        }

        /** Without fan-outs, the rate alone decides. */
        public Neighbor rate(double share) {
            return new Neighbor(fanouts, share, batchSize);
        }

        public Neighbor batchSize(int count) {
            return new Neighbor(fanouts, rate, count);
        }

        /** What each hop of a model keeps, the seeds' first. */
        public List<Fanout> hops(int layers) {
            if (!fanouts.isEmpty() && fanouts.size() != layers) {
                throw new InputException("--fanout lists " + fanouts.size() + " hops, but the model has " + layers
                        + " layers (give one for each)");
            }
            List<Integer> given = !fanouts.isEmpty()
                    ? fanouts
                    : rate > 0 ? List.of(0) : layers <= 2 ? List.of(25, 10) : List.of(15, 10, 5);
            return IntStream.range(0, layers)
                    .map(hop -> given.get(Math.min(hop, given.size() - 1)))
                    .mapToObj(count -> count < 0 ? Fanout.ALL : Fanout.of(count, rate))
                    .toList();
        }
    }

    /** See {@link #full}. */
    record Full() implements Sampler {}

    /**
     * The graph is cut into parts, and a batch is the subgraph on {@code batchSize} of them, drawn at random. Edges between
     * batches are left out.
     */
    record Cluster(OptionalInt parts, int batchSize) implements Sampler {
        public Cluster {
            requireBatch(batchSize);
        }

        public Cluster parts(int count) {
            return new Cluster(OptionalInt.of(count), batchSize);
        }

        public Cluster batchSize(int count) {
            return new Cluster(parts, count);
        }

        public Clusters cut(Graph graph, long seed) {
            return new Clusters(graph, parts.orElse(Math.clamp(graph.nodes() / 256, 1, 1500)), batchSize, seed);
        }
    }
}
