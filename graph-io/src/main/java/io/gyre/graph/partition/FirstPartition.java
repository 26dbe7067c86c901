package io.gyre.graph.partition;

import java.util.SplittableRandom;

/** Partitions the coarsest graph. Refinement cannot undo a bad start, so where it is cheap it tries several. */
final class FirstPartition {
    private static final int MOST_ATTEMPTS = 4;
    private static final int ENTRIES_OF_ALL_ATTEMPTS = 1 << 18;
    /** What a bisection costs however small its graph is. */
    private static final long ENTRIES_PER_BISECTION = 1 << 12;

    private FirstPartition() {}

    static int[] of(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        long work = graph.entries() + ENTRIES_PER_BISECTION * quotas.parts();
        int attempts = Math.clamp(ENTRIES_OF_ALL_ATTEMPTS / work, 1, MOST_ATTEMPTS);
        Assignment best = attempt(graph, quotas, random);
        for (int attempt = 1; attempt < attempts; attempt++) {

            best = best.orBetter(attempt(graph, quotas, random));
        }
        return best.partOf;
    }

    private static Assignment attempt(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        int[] partOf = quotas.parts() == 2
                ? oneNodeApart(graph, random)
                : RecursiveBisection.of(graph, quotas.parts(), quotas, random);
        return Refinement.refine(graph, quotas, partOf, random);
    }

    /** Side 0 is overloaded, so balancing grows side 1 from its one node, always by the cheapest neighbour. */
    private static int[] oneNodeApart(WeightedGraph graph, SplittableRandom random) {
        int[] sideOf = new int[graph.nodes()];
        sideOf[random.nextInt(sideOf.length)] = 1;
        return sideOf;
    }
}
