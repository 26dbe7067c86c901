package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.models.batches.Clusters;
import java.util.OptionalInt;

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

    /** See {@link #full}. */
    record Full() implements Sampler {}

    /**
     * The graph is cut into parts, and a batch is the subgraph on {@code batchSize} of them, drawn at random. Edges between
     * batches are left out.
     */
    record Cluster(OptionalInt parts, int batchSize) implements Sampler {
        public Cluster {
            if (batchSize < 1) {
                throw new InputException("--batch-size is " + batchSize + " (use 1 or more)");
            }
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
