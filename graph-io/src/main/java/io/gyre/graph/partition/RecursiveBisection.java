package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The first partition into many parts: halves the graph, then each half. It may leave parts too heavy, or empty. */
final class RecursiveBisection {
    private static final int ENTRIES_WORTH_A_THREAD = 1 << 12;

    private RecursiveBisection() {}

    /** @param equal those of the parts in the end */
    static int[] of(WeightedGraph graph, int parts, Quotas equal, SplittableRandom random) {
        int[] partOf = new int[graph.nodes()];
        if (parts == 1) {
            return partOf;
        }
        if (graph.nodes() <= parts) {
            Arrays.setAll(partOf, node -> node);
            return partOf;
        }
        int[] partsOfSide = {parts / 2, parts - parts / 2};
        Quotas quotas = equal.sides(graph.demands, partsOfSide);
        Groups sides = Groups.of(Multilevel.partition(graph, quotas, random), 2);
        // Each side has its own random numbers, so the result does not depend on which runs first.
        SplittableRandom[] randoms = {random.split(), random.split()};
        IntStream both = IntStream.range(0, 2);
        (graph.entries() >= ENTRIES_WORTH_A_THREAD ? both.parallel() : both).forEach(side -> {
            int[] within = of(graph.induced(sides, side), partsOfSide[side], equal, randoms[side]);
            for (int index = 0; index < within.length; index++) {
                partOf[sides.members[sides.starts[side] + index]] = side * partsOfSide[0] + within[index];
            }
        });
        return partOf;
    }
}
