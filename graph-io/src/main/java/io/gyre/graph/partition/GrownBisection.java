package io.gyre.graph.partition;

import java.util.SplittableRandom;

/** Halves a small graph: grows one side from a random node and refines it, several times, and keeps the best. */
final class GrownBisection {
    private static final int ATTEMPTS = 4;

    private GrownBisection() {}

    static int[] of(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        Assignment best = attempt(graph, quotas, random);
        for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
            Assignment other = attempt(graph, quotas, random);
            best = other.cut() < best.cut() ? other : best;
        }
        return best.partOf;
    }

    private static Assignment attempt(WeightedGraph graph, Quotas quotas, SplittableRandom random) {
        int[] sideOf = new int[graph.nodes()];
        sideOf[random.nextInt(sideOf.length)] = 1;
        // Side 0 is overloaded, so balancing is what grows side 1.
        Assignment assignment = new Assignment(graph, quotas, sideOf);
        Refinement.refine(assignment, random);
        return assignment;
    }
}
