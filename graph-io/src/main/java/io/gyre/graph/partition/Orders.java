package io.gyre.graph.partition;

/** Orders in which to visit nodes. */
final class Orders {
    private Orders() {}

    /** Low degrees first, to within a factor of two, and otherwise as numbered. */
    static int[] byDegree(WeightedGraph graph) {
        int[] magnitudes = new int[graph.nodes()];
        for (int node = 0; node < magnitudes.length; node++) {
            magnitudes[node] = Integer.SIZE - Integer.numberOfLeadingZeros(graph.degree(node));
        }
        return Groups.of(magnitudes, Integer.SIZE).members;
    }
}
