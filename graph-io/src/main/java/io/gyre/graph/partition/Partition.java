package io.gyre.graph.partition;

import java.util.stream.IntStream;

/** The part of every node of a graph. Parts are numbered from 0. */
public final class Partition {
    private final Groups groups;
    private final long edgeCut;

    Partition(Groups groups, long edgeCut) {
        this.groups = groups;
        this.edgeCut = edgeCut;
    }

    public int parts() {
        return groups.count();
    }

    public int part(int node) {
        return groups.groupOf[node];
    }

    /** The undirected edges between parts. In a directed graph, two nodes joined either way or both count once. */
    public long edgeCut() {
        return edgeCut;
    }

    /** The size of the largest part over the mean size. */
    public double imbalance() {
        int largest = IntStream.range(0, parts()).map(groups::size).max().orElseThrow();
        return (double) largest * parts() / groups.members.length;
    }

    /** All nodes, grouped by part and ascending within each: a new array on each call. */
    public int[] order() {
        return groups.members.clone();
    }

    /** Where a part begins in {@link #order}; {@code start(parts())} is the number of nodes. */
    public int start(int part) {
        return groups.starts[part];
    }
}
