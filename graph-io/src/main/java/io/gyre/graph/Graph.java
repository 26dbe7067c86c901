package io.gyre.graph;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph as compressed sparse rows, by target: row v lists the nodes that v aggregates from, sorted and unique.
 * The arrays are shared, not copied, and must not be changed.
 */
public final class Graph {
    /** The longest array that a JVM is sure to allocate. */
    public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** The offsets have one entry more. */
    public static final int MOST_NODES = LONGEST_ARRAY - 1;

    private final Adjacency rows;
    private final boolean directed;
    private final boolean symmetric;
    private final int selfLoops;
    private final boolean hasNegativeWeights;

    private Graph(Adjacency rows, boolean directed, boolean symmetric) {
        this(rows, directed, symmetric, (int) IntStream.range(0, rows.nodes())
                .parallel()
                .filter(rows::hasSelfLoop)
                .count());
    }

    private Graph(Adjacency rows, boolean directed, boolean symmetric, int selfLoops) {
        this.directed = directed;
        this.rows = rows;
        this.symmetric = symmetric;
        this.selfLoops = selfLoops;
        float[] weights = rows.weights;
        hasNegativeWeights =
                weights != null && IntStream.range(0, weights.length).parallel().anyMatch(edge -> weights[edge] < 0);
    }

    /** Starts an undirected graph whose nodes are numbered from 0 to {@code nodes - 1}. */
    public static Builder builder(int nodes) {
        return new Builder(nodes);
    }

    /** Takes over unweighted rows as a directed graph, sorting them and merging repeats in place. */
    public static Graph ofRows(int[] offsets, int[] sources) {
        Adjacency rows = Adjacency.adopt(offsets, sources);
        return new Graph(rows, true, rows.isSymmetric());
    }

    /**
     * For readers: a graph from pairs of a source and a target, as ints that must be nodes.
     *
     * @param release is called as soon as the pairs are no longer needed, before more memory is taken
     */
    public static Graph ofPairs(int nodes, boolean directed, List<MemorySegment> pairs, Runnable release) {
        return of(pairs.stream().map(some -> new RowSorter.Edges(some, null)).toList(), nodes, directed, release);
    }

    /** A graph from what its accessors are to give. Only the ranges are checked. */
    public static Graph restore(
            int[] offsets,
            int[] sources,
            float @Nullable [] weights,
            boolean directed,
            boolean symmetric,
            int selfLoops) {
        Adjacency rows = new Adjacency(offsets, sources, weights);
        if (!rows.isInRange()) {
            throw new InputException("the edges are out of range (write the graph again)");
        }
        return new Graph(rows, directed, symmetric, selfLoops);
    }

    /** For readers: refuses so many edges, if no graph can have them. */
    public static void requireFits(long edges) {
        Adjacency.requireFits(edges, "use a subgraph");
    }

    private static Graph of(List<RowSorter.Edges> edges, int nodes, boolean directed, Runnable release) {
        Adjacency rows = RowMerger.merge(RowSorter.sort(edges, nodes, !directed, release));
        return new Graph(rows, directed, (!directed && rows.weights == null) || rows.isSymmetric());
    }

    public int nodes() {
        return rows.nodes();
    }

    /** Row v is the range from {@code offsets[v]} to {@code offsets[v + 1]} of the sources and weights. */
    public int[] offsets() {
        return rows.offsets;
    }

    public int[] sources() {
        return rows.sources;
    }

    /** One weight for each source, or null in an unweighted graph. */
    public float @Nullable [] weights() {
        return rows.weights;
    }

    public boolean hasNegativeWeights() {
        return hasNegativeWeights;
    }

    /** Whether the edges were taken as given, with no reverse edges added. */
    public boolean directed() {
        return directed;
    }

    /** Whether the matrix, weights included, equals its transpose. */
    public boolean symmetric() {
        return symmetric;
    }

    /** The graph with every edge reversed: this one when it is symmetric, otherwise a new one on each call. */
    public Graph transpose() {
        return symmetric ? this : new Graph(rows.transpose(), directed, false);
    }

    /** This with each missing reverse edge added, at the same weight. */
    public Graph undirected() {
        if (symmetric || !directed) {
            return new Graph(rows, false, symmetric, selfLoops);
        }
        Builder both = builder(nodes());
        float[] weights = rows.weights;
        for (int node = 0; node < nodes(); node++) {
            for (int entry = rows.offsets[node]; entry < rows.offsets[node + 1]; entry++) {
                if (weights == null) {
                    both.add(rows.sources[entry], node);
                } else {
                    both.add(rows.sources[entry], node, weights[entry]);
                }
            }
        }
        return both.build();
    }

    public Graph unweighted() {
        if (rows.weights == null) {
            return this;
        }
        Adjacency plain = new Adjacency(rows.offsets, rows.sources, null);
        return new Graph(plain, directed, symmetric || plain.isSymmetric(), selfLoops);
    }

    /**
     * The same graph with these nodes first to last.
     *
     * @param positions the index of each node in {@code nodes}
     */
    public Graph renumbered(int[] nodes, int[] positions) {
        return new Graph(rows.renumbered(nodes, positions), directed, symmetric, selfLoops);
    }

    /** The number of edges into a node. */
    public int degree(int node) {
        return rows.offsets[node + 1] - rows.offsets[node];
    }

    public int largestDegree() {
        return IntStream.range(0, nodes()).parallel().map(this::degree).max().orElse(0);
    }

    /** The number of edges out of each node. */
    public int[] degreesOut() {
        if (symmetric) {
            return IntStream.range(0, nodes()).map(this::degree).toArray();
        }
        int[] degrees = new int[nodes()];
        for (int source : rows.sources) {
            degrees[source]++;
        }
        return degrees;
    }

    public boolean hasSelfLoop(int node) {
        return selfLoops > 0 && rows.hasSelfLoop(node);
    }

    public int selfLoops() {
        return selfLoops;
    }

    /** Directed entries without self loops: an undirected edge counts twice. */
    public int edges() {
        return rows.sources.length - selfLoops;
    }

    /**
     * Collects edges in any order. Repeats merge, and the weights of repeats of one ordered pair add up. Unless the
     * graph is directed, a missing reverse edge is added with the same weight.
     */
    public static final class Builder {
        private final int nodes;
        private final EdgeBuffer edges = new EdgeBuffer();
        private boolean directed;

        private Builder(int nodes) {
            if (nodes < 0 || nodes > MOST_NODES) {
                throw new InputException("a graph has from 0 to " + MOST_NODES + " nodes, not " + nodes);
            }
            this.nodes = nodes;
        }

        public Builder directed(boolean directed) {
            this.directed = directed;
            return this;
        }

        /** Makes the target aggregate from the source. Among weighted edges, this one weighs 1. */
        public Builder add(int source, int target) {
            requireInRange(source, target);
            edges.add(source, target);
            return this;
        }

        /** Makes the target aggregate from the source, and the graph weighted. */
        public Builder add(int source, int target, float weight) {
            requireInRange(source, target);
            if (!Float.isFinite(weight)) {
                throw new InputException(
                        "edge " + source + "->" + target + " has the weight " + weight + " (use a finite number)");
            }
            edges.add(source, target, weight);
            return this;
        }

        public Graph build() {
            return of(edges.chunks(), nodes, directed, () -> {});
        }

        private void requireInRange(int source, int target) {
            if (source < 0 || source >= nodes || target < 0 || target >= nodes) {
                throw Adjacency.outOfRange(source, target, nodes);
            }
        }
    }
}
