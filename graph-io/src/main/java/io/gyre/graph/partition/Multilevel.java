package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Shrinks the graph step by step, partitions the smallest, and refines the result on each graph on the way back. */
final class Multilevel {
    private static final int COARSEST_NODES_PER_PART = 30;
    private static final int GROWTH = 6;
    private static final double LEAST_SHRINKAGE = 1.2;

    private Multilevel() {}

    /** The part of each node. */
    static int[] partition(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        if (quotas.parts() == 1) {
            return new int[graph.nodes()];
        }
        long coarsestNodes = Math.max((long) COARSEST_NODES_PER_PART * quotas.parts(), quotas.parts() > 2 ? 0 : 0);
        if (graph.nodes() > coarsestNodes) {
            int weightLimit = (int)
                    Math.min(2L * graph.totalWeight / coarsestNodes, (long) GROWTH * graph.totalWeight / graph.nodes());
            Groups clusters = Clustering.of(graph, weightLimit, random);
            if (clusters.count() * LEAST_SHRINKAGE <= graph.nodes()) {
                int[] coarse = partition(Contraction.of(graph, clusters), quotas, random);
                int[] partOf = new int[graph.nodes()];
                Arrays.setAll(partOf, node -> coarse[clusters.groupOf[node]]);
                return refined(graph, quotas, partOf, random);
            }
        }
        return quotas.parts() == 2
                ? GrownBisection.of(graph, quotas, random)
                : refined(graph, quotas, RecursiveBisection.of(graph, quotas.parts(), quotas.limit(0), random), random);
    }

    private static int[] refined(WeightedGraph graph, Quotas quotas, int[] partOf, SplittableRandom random) {
        Refinement.refine(new Assignment(graph, quotas, partOf), random);
        return partOf;
    }
}
