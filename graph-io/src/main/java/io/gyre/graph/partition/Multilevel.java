package io.gyre.graph.partition;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shrinks the graph level by level, partitions the smallest, and refines the result at each level on the way back. */
final class Multilevel {
    private static final int COARSEST_NODES_PER_PART = 30;

    private static final int MOST_ATTEMPTS = 8;
    private static final int ENTRIES_OF_ALL_ATTEMPTS = 1 << 21;

    private Multilevel() {}

    /** Under several constraints, cuts vary much with chance. So a small graph gets the best of some attempts. */
    static int[] best(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        int attempts = Math.min(MOST_ATTEMPTS, ENTRIES_OF_ALL_ATTEMPTS / (graph.entries() + graph.nodes()));
        if (graph.demands.constraints == 1 || attempts < 2) {
            return partition(graph, quotas, random);
        }
        return Stream.generate(random::split).limit(attempts).toList().parallelStream()
                .map(own -> new Assignment(graph, quotas, partition(graph, quotas, own)))
                .reduce(Assignment::orBetter)
                .orElseThrow()
                .partOf;
    }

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
        Coarsening level = new Coarsening(
                graph, (long) COARSEST_NODES_PER_PART * graph.demands.constraints * quotas.parts(), random);
        return level.shrink() ? level.project(partition(level.coarse(), quotas, random)) : null;
    }
}
