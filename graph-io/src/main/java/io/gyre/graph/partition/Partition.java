package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The part of every node of a graph. Parts are numbered from 0. */
public final class Partition {
    final Groups groups;
    private final long edgeCut;
    private final double imbalance;

    /** For each part, the nodes that it keeps a copy of; empty if parts do not overlap. */
    private final List<BitSet> copies;

    Partition(WeightedGraph graph, int[] partOf, int parts, List<BitSet> copies) {
        groups = Groups.of(partOf, parts);
        edgeCut = graph.cut(partOf);
        imbalance = graph.demands.imbalance(partOf, parts);
        this.copies = copies;
    }

    public int parts() {
        return groups.count();
    }

    public int part(int node) {
        return groups.groupOf[node];
    }

    /** Whether a part has a node's features and edges: as its own, or as a copy that {@link Partitioner#STREAM_V} gave it. */
    public boolean stores(int part, int node) {
        return part(node) == part || (!copies.isEmpty() && copies.get(part).get(node));
    }

    /** The nodes that a part {@link #stores}. */
    public IntStream stored(int part) {
        IntStream own = Arrays.stream(groups.members, start(part), start(part + 1));
        return copies.isEmpty()
                ? own
                : IntStream.concat(own, copies.get(part).stream().filter(node -> part(node) != part));
    }

    /** The undirected edges between parts. In a directed graph, two nodes joined either way or both count once. */
    public long edgeCut() {
        return edgeCut;
    }

    /** The largest part over the mean, by whichever of the partitioner's constraints that is most. */
    public double imbalance() {
        return imbalance;
    }

    /** All nodes, grouped by part and ascending within each: a new array on each call. */
    public int[] order() {
        return groups.members.clone();
    }

    /** Where a part begins in {@link #order}; {@code start(parts())} is the number of nodes. */
    public int start(int part) {
        return groups.starts[part];
    }

    /** For each part, those of the nodes that are its own, in their order. */
    public List<int[]> share(int[] nodes) {
        Groups places = Groups.of(Arrays.stream(nodes).map(this::part).toArray(), parts());
        return IntStream.range(0, parts())
                .mapToObj(part -> Arrays.stream(places.members, places.starts[part], places.starts[part + 1])
                        .map(place -> nodes[place])
                        .toArray())
                .toList();
    }
}
