package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import java.util.Arrays;

/** Reduces a graph to what a partitioner sees: no directions, weights or self loops. */
final class SimpleGraph {
    private SimpleGraph() {}

    /** Shares the graph's arrays where they need no change. */
    static WeightedGraph of(Graph graph) {
        Graph undirected = graph.directed() && !graph.symmetric() ? withReverseEdges(graph) : graph;
        int[] ones = new int[graph.nodes()];
        Arrays.fill(ones, 1);
        return undirected.selfLoops() == 0
                ? new WeightedGraph(undirected.offsets(), undirected.sources(), null, ones)
                : withoutSelfLoops(undirected, ones);
    }

    private static Graph withReverseEdges(Graph graph) {
        Graph.Builder builder = Graph.builder(graph.nodes());
        for (int node = 0; node < graph.nodes(); node++) {
            for (int entry = graph.offsets()[node]; entry < graph.offsets()[node + 1]; entry++) {
                if (graph.sources()[entry] != node) {
                    builder.add(graph.sources()[entry], node);
                }
            }
        }
        return builder.build();
    }

    private static WeightedGraph withoutSelfLoops(Graph graph, int[] nodeWeights) {
        int[] offsets = new int[graph.nodes() + 1];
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
        return new WeightedGraph(offsets, neighbours, null, nodeWeights);
    }
}
