package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.SplittableRandom;

/** One level: a smaller graph, and the node of it that each node of a larger one has merged into. */
final class Coarsening {
    private static final int LEAST_GROWTH = 6;
    /** Where clustering achieves less, coarsening ends. */
    private static final double LEAST_SHRINKAGE = 1.2;

    private static final int ENTRIES_OF_A_LARGE_GRAPH = 1 << 22;

    private final long coarsestNodes;
    private final SplittableRandom random;
    private final int[] mergedInto;
    private WeightedGraph coarse;

    Coarsening(WeightedGraph graph, long coarsestNodes, SplittableRandom random) {
        this.coarsestNodes = coarsestNodes;
        this.random = random;
        coarse = graph;
        mergedInto = new int[graph.nodes()];
        Arrays.setAll(mergedInto, node -> node);
    }

    /**
     * Returns false if the graph is as small as it gets. A graph with little locality loses nodes but hardly an edge,
     * and each level would cost the time and memory of the whole. So a large graph shrinks until half its edges are
     * gone.
     */
    boolean shrink() {
        int enough = Math.max(coarse.entries() / 2, ENTRIES_OF_A_LARGE_GRAPH);
        boolean shrunk = false;
        while ((!shrunk || coarse.entries() > enough) && mergeClusters()) {
            shrunk = true;
        }
        return shrunk;
    }

    WeightedGraph coarse() {
        return coarse;
    }

    /** Gives each node the part of the node that it merged into. */
    int[] project(int[] coarseParts) {
        int[] partOf = new int[mergedInto.length];
        Arrays.setAll(partOf, node -> coarseParts[mergedInto[node]]);
        return partOf;
    }

    private boolean mergeClusters() {
        if (coarse.nodes() <= coarsestNodes) {
            return false;
        }
        Groups clusters = Clustering.of(coarse, clusterLimit(), 2.0 / coarsestNodes, random);
        if (clusters.count() * LEAST_SHRINKAGE > coarse.nodes()) {
            return false;
        }
        coarse = Contraction.of(coarse, clusters);
        Arrays.setAll(mergedInto, node -> clusters.groupOf[mergedInto[node]]);
        return true;
    }

    /** Small steps suit a mesh, and larger ones a dense graph. No cluster may be too heavy to balance parts with. */
    private int clusterLimit() {
        long growth = Math.max(LEAST_GROWTH, coarse.entries() / coarse.nodes());
        return (int) Math.min(2L * coarse.totalWeight / coarsestNodes, growth * coarse.totalWeight / coarse.nodes());
    }
}
