package io.gyre.examples;

import io.gyre.graph.Dataset;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import java.util.Arrays;

/** The nodes that share a node's part, of 16. */
public final class SamePart {
    private SamePart() {}

    public static int[] as(int node, Dataset data, long seed) {
        Partition partition = Partitioner.METIS.partition(data.graph(), 16, seed);
        int part = partition.part(node);
        return Arrays.copyOfRange(partition.order(), partition.start(part), partition.start(part + 1));
    }
}
