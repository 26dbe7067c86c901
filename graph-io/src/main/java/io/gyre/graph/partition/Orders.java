package io.gyre.graph.partition;

import java.util.SplittableRandom;

/** Orders in which to visit nodes. */
final class Orders {
    private Orders() {}

    static int[] shuffled(int nodes, SplittableRandom random) {
        int[] order = new int[nodes];
        for (int node = 0; node < nodes; node++) {
            int place = random.nextInt(node + 1);
            order[node] = order[place];
            order[place] = node;
        }
        return order;
    }

    /** Low degrees first, to within a factor of two, and otherwise as numbered. */
    static int[] byDegree(WeightedGraph graph) {
        int[] magnitudes = new int[graph.nodes()];
        for (int node = 0; node < magnitudes.length; node++) {
            magnitudes[node] = Integer.SIZE - Integer.numberOfLeadingZeros(graph.degree(node));
        }
        return Groups.of(magnitudes, Integer.SIZE).members;
    }
}
