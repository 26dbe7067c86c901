package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import io.gyre.graph.partition.Subgraphs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A graph cut into parts, of which a few at a time make a batch. Edges between batches are left out. */
public final class Clusters {
    private final Partition partition;
    private final Subgraphs subgraphs;
    private final int batchSize;

    /** @param batchSize the parts in a batch */
    public Clusters(Graph graph, int parts, int batchSize, long seed) {
        this.batchSize = Math.min(batchSize, parts);
        partition = Partitioner.METIS.partition(graph, parts, seed);
        subgraphs = new Subgraphs(graph, partition);
    }

    public int batches() {
        return Math.ceilDiv(partition.parts(), batchSize);
    }

    /** The rows of every batch. */
    public int rows() {
        return (int) largest(IntStream.range(0, partition.parts()).mapToLong(this::size), batchSize);
    }

    /** No batch has more edges, self loops included, however the parts are grouped. */
    public int mostEntries() {
        return (int) largest(
                IntStream.range(0, partition.parts()).mapToLong(part -> largest(subgraphs.edgesInto(part), batchSize)),
                batchSize);
    }

    /** The parts of each batch, shuffled by the seed. */
    public List<List<Integer>> shuffle(long seed) {
        List<Integer> parts =
                new ArrayList<>(IntStream.range(0, partition.parts()).boxed().toList());
        Collections.shuffle(parts, new SplittableRandom(seed));
        return parts.stream().gather(Gatherers.windowFixed(batchSize)).toList();
    }

    /** The batch of these parts. A part's nodes stay together, so that its edges fall into few tiles. */
    public Batch batch(List<Integer> parts, int rows) {
        return new Batch(subgraphs.nodes(parts), subgraphs.on(parts, rows));
    }

    /** The batches of one shuffle. */
    public List<Batch> all(long seed) {
        int rows = rows();
        return shuffle(seed).parallelStream().map(parts -> batch(parts, rows)).toList();
    }

    private int size(int part) {
        return partition.start(part + 1) - partition.start(part);
    }

    private static long largest(LongStream values, int count) {
        long[] sorted = values.sorted().toArray();
        return Arrays.stream(sorted, Math.max(0, sorted.length - count), sorted.length)
                .sum();
    }
}
