package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Reduces a graph to what a partitioner sees: no directions, weights or self loops. */
final class SimpleGraph {
    private SimpleGraph() {}

    /**
     * Shares the graph's arrays where they need no change.
     *
     * @param constraints given each node's degree, what it adds to each
     */
    static WeightedGraph of(Graph graph, Function<IntUnaryOperator, List<IntUnaryOperator>> constraints) {
        Graph undirected = graph.unweighted().undirected();
        int[] offsets = undirected.offsets();
        int[] neighbours = undirected.sources();
        if (undirected.selfLoops() > 0) {
            offsets = new int[offsets.length];
            neighbours = withoutSelfLoops(undirected, offsets);
        }
        int[] ones = new int[graph.nodes()];
        Arrays.fill(ones, 1);
        return new WeightedGraph(
                offsets, neighbours, null, ones, Demands.of(graph.nodes(), constraints.apply(degrees(offsets))));
    }

    private static IntUnaryOperator degrees(int[] offsets) {
        return node -> offsets[node + 1] - offsets[node];
    }

    /** Fills the offsets, and returns the neighbours. */
    private static int[] withoutSelfLoops(Graph graph, int[] offsets) {
        int[] neighbours = new int[graph.edges()];
        int count = 0;
        for (int node = 0; node < graph.nodes(); node++) {
            for (int entry = graph.offsets()[node]; entry < graph.offsets()[node + 1]; entry++) {
                if (graph.sources()[entry] != node) {
                    neighbours[count++] = graph.sources()[entry];
                }
            }
            offsets[node + 1] = count;
        }
        return neighbours;
    }
}
