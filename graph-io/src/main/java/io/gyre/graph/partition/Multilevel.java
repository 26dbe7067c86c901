package io.gyre.graph.partition;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Shrinks the graph level by level, partitions the smallest, and refines the result at each level on the way back. */
final class Multilevel {
    private static final int COARSEST_NODES_PER_PART = 30;

    private Multilevel() {}

    /** The part of each node. */
    static int[] partition(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        if (quotas.parts() == 1) {
            return new int[graph.nodes()];
        }
        int[] partOf = projected(graph, quotas, random);
        return partOf == null
                ? FirstPartition.of(graph, quotas, random)
                : Refinement.refine(graph, quotas, partOf, random).partOf;
    }

    /** The partition of the next smaller graph, if there is one. That graph is garbage before this one is refined. */
    private static int @Nullable [] projected(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        Coarsening level = new Coarsening(graph, (long) COARSEST_NODES_PER_PART * quotas.parts(), random);
        return level.shrink() ? level.project(partition(level.coarse(), quotas, random)) : null;
    }
}
