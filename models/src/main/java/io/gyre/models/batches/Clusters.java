package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A graph cut into parts, of which a few at a time make a batch. Edges between batches are left out. */
public final class Clusters {
    private final Graph graph;
    private final Partition partition;
    private final int[] order;
    private final int[] ranks;
    private final int batchSize;

    /** @param batchSize the parts in a batch */
    public Clusters(Graph graph, int parts, int batchSize, long seed) {
        this.graph = graph;
        this.batchSize = Math.min(batchSize, parts);
        partition = Partitioner.METIS.partition(graph, parts, seed);
        order = partition.order();
        ranks = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            ranks[order[i]] = i - partition.start(partition.part(order[i]));
        }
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
        return (int) largest(IntStream.range(0, partition.parts()).parallel().mapToLong(this::mostEntries), batchSize);
    }

    private long mostEntries(int part) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (int i = partition.start(part); i < partition.start(part + 1); i++) {
            for (int edge = graph.offsets()[order[i]]; edge < graph.offsets()[order[i] + 1]; edge++) {
                counts.addTo(partition.part(graph.sources()[edge]), 1);
            }
        }
        return largest(counts.values().intStream().asLongStream(), batchSize);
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
        int[] starts = new int[partition.parts()];
        Arrays.fill(starts, -1);
        int[] nodes = new int[parts.stream().mapToInt(this::size).sum()];
        int filled = 0;
        for (int part : parts) {
            starts[part] = filled;
            System.arraycopy(order, partition.start(part), nodes, filled, size(part));
            filled += size(part);
        }
        IntUnaryOperator position = node -> {
            int start = starts[partition.part(node)];
            return start < 0 ? -1 : start + ranks[node];
        };
        return new Batch(nodes, graph.induced(nodes, position, rows));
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
