package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Breadth-first searches from many nodes at once, along edges in, where a node takes the mark of the first to reach it. */
final class Flood {
    private Flood() {}

    /** Marks the nodes within so many hops of the marked ones. Of searches that arrive together, the earlier start wins. */
    static void spread(Graph graph, int[] marks, int[] starts, int hops) {
        IntArrayList queue = new IntArrayList(starts);
        for (int hop = 0, head = 0; hop < hops && head < queue.size(); hop++) {
            for (int end = queue.size(); head < end; head++) {
                int node = queue.getInt(head);
                for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                    int source = graph.sources()[edge];
                    if (marks[source] == Assignment.NOWHERE) {
                        marks[source] = marks[node];
                        queue.add(source);
                    }
                }
            }
        }
    }

    /** Gives each node without a part that of the nearest with one. What none reaches is dealt out in turn. */
    static void complete(Graph graph, int[] partOf, int parts) {
        spread(
                graph,
                partOf,
                IntStream.range(0, partOf.length)
                        .filter(node -> partOf[node] != Assignment.NOWHERE)
                        .toArray(),
                Integer.MAX_VALUE);
        for (int node = 0, dealt = 0; node < partOf.length; node++) {
            if (partOf[node] == Assignment.NOWHERE) {
                partOf[node] = dealt++ % parts;
                spread(graph, partOf, new int[] {node}, Integer.MAX_VALUE);
            }
        }
    }

    static int[] unmarked(int nodes) {
        int[] marks = new int[nodes];
        Arrays.fill(marks, Assignment.NOWHERE);
        return marks;
    }
}
