package io.gyre.graph.partition;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An undirected graph without self loops, as compressed sparse rows in no particular order. A weight counts the nodes
 * or edges of the input that a node or edge stands for, so no sum of weights overflows an int.
 */
final class WeightedGraph {
    final int[] offsets;
    /** May be longer than the rows need. */
    final int[] neighbours;
    /** Null where all are 1, which halves the memory of the largest graph. */
    final int @Nullable [] edgeWeights;

    final int[] nodeWeights;
    final int totalWeight;
    final Demands demands;

    WeightedGraph(int[] offsets, int[] neighbours, int @Nullable [] edgeWeights, int[] nodeWeights, Demands demands) {
        this.offsets = offsets;
        this.neighbours = neighbours;
        this.edgeWeights = edgeWeights;
        this.nodeWeights = nodeWeights;
        this.demands = demands;
        totalWeight = Arrays.stream(nodeWeights).sum();
    }

    int nodes() {
        return nodeWeights.length;
    }

    /** Each edge has two. */
    int entries() {
        return offsets[nodes()];
    }

    int degree(int node) {
        return offsets[node + 1] - offsets[node];
    }

    int edgeWeight(int entry) {
        return edgeWeights == null ? 1 : edgeWeights[entry];
    }

    /** The weight of the edges between parts. */
    long cut(int[] partOf) {
        long twice = 0;
        for (int node = 0; node < nodes(); node++) {
            for (int entry = offsets[node]; entry < offsets[node + 1]; entry++) {
                twice += partOf[neighbours[entry]] == partOf[node] ? 0 : edgeWeight(entry);
            }
        }
        return twice / 2;
    }

    /** The graph among the members of one group, numbered in their order. */
    WeightedGraph induced(Groups groups, int group) {
        int size = groups.size(group);
        int first = groups.starts[group];
        int[] renamed = new int[nodes()];
        Arrays.fill(renamed, -1);
        int room = 0;
        for (int index = 0; index < size; index++) {
            renamed[groups.members[first + index]] = index;
            room += degree(groups.members[first + index]);
        }
        int[] starts = new int[size + 1];
        int[] kept = new int[room];
        int[] keptWeights = edgeWeights == null ? null : new int[room];
        int[] weights = new int[size];
        int count = 0;
        for (int index = 0; index < size; index++) {
            int node = groups.members[first + index];
            for (int entry = offsets[node]; entry < offsets[node + 1]; entry++) {
                // An outsider is written too, and then overwritten: a branch here could not be predicted.
                int neighbour = renamed[neighbours[entry]];
                kept[count] = neighbour;
                if (keptWeights != null) {
                    keptWeights[count] = edgeWeight(entry);
                }
                count += ~neighbour >>> 31;
            }
            starts[index + 1] = count;
            weights[index] = nodeWeights[node];
        }
        return new WeightedGraph(starts, kept, keptWeights, weights, demands.within(groups, group));
    }
}
