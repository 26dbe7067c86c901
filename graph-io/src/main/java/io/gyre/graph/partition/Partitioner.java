package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.util.SplittableRandom;

/** The ways to cut a graph into parts. */
public enum Partitioner {
    /**
     * Multilevel k-way partitioning in the manner of METIS (Karypis and Kumar 1998). No part is empty, and none holds
     * more than 1.03 times the mean number of nodes, or the mean rounded up where that is more.
     */
    METIS;

    private static final int LARGEST_PART_PERCENT = 103;

    /**
     * Ignores the direction and weight of edges, and self loops. The same graph, parts and seed give the same result,
     * whatever the number of threads.
     *
     * @throws InputException unless there are from 1 to as many parts as nodes
     */
    public Partition partition(Graph graph, int parts, long seed) {
        int nodes = graph.nodes();
        if (parts < 1 || parts > nodes) {
            throw new InputException("cannot cut a graph of " + nodes + " nodes into " + parts + " parts ("
                    + (nodes == 0 ? "it needs at least 1 node" : "use from 1 to " + nodes + " parts") + ")");
        }
        WeightedGraph simple = SimpleGraph.of(graph);
        long largest = Math.max(Math.ceilDiv(nodes, parts), (long) nodes * LARGEST_PART_PERCENT / (100L * parts));
        int[] partOf = Multilevel.partition(simple, Quotas.equal(nodes, parts, largest), new SplittableRandom(seed));
        EmptyParts.fill(simple, partOf, parts);
        return new Partition(Groups.of(partOf, parts), simple.cut(partOf));
    }
}
