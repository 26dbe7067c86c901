package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.partition.Partition;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.layers.Block;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one epoch of sampled training would cost a machine that holds only one part of the graph, as NeutronBench counts it. A node's
 * neighbours are drawn where its edges are stored. An edge that travels takes 8 bytes, and a feature 4.
 *
 * @param storedNodes its own, and any copies
 * @param memoryBytes their features, edges and offsets
 * @param sampledForItself the edges that it draws for its own batches
 * @param sampledForOthers those that it draws for the batches of other parts
 * @param aggregated the edges of its own batches, in all layers
 * @param edgeBytes what it receives of edges that others drew
 * @param featureBytes what it receives of features that it does not store
 */
public record PartCosts(
        int part,
        int nodes,
        int trainingNodes,
        int storedNodes,
        long memoryBytes,
        long sampledForItself,
        long sampledForOthers,
        long aggregated,
        long edgeBytes,
        long featureBytes) {

    public static final List<String> COLUMNS = List.of(
            "part",
            "nodes",
            "trainingNodes",
            "storedNodes",
            "memoryBytes",
            "sampledForItself",
            "sampledForOthers",
            "aggregated",
            "edgeBytes",
            "featureBytes");

    /** For one part's batches: the edges that each part drew, and last the rows that it lacked. */
    private static long[] count(Partition partition, int part, MiniBatch batch) {
        long[] counts = new long[partition.parts() + 1];
        int[] nodes = batch.nodes();
        for (Block block : batch.blocks()) {
            int[] offsets = block.wiring().offsets();
            for (int target = 0; target < offsets.length - 1; target++) {
                counts[partition.stores(part, nodes[target]) ? part : partition.part(nodes[target])] +=
                        offsets[target + 1] - offsets[target];
            }
        }
        counts[partition.parts()] = Arrays.stream(nodes)
                .filter(node -> !partition.stores(part, node))
                .count();
        return counts;
    }

    /** One for each part. */
    public static List<PartCosts> of(
            Dataset data, int[] train, Partition partition, Sampler.Neighbor sampler, int layers) {
        Graph graph = data.graph();
        int parts = partition.parts();
        List<int[]> shares = partition.share(train);
        Preview preview = new Preview(graph, shares, sampler, layers);
        long[][] counts = IntStream.range(0, parts)
                .mapToObj(part -> preview.batches(part, 1)
                        .parallel()
                        .map(batch -> count(partition, part, batch))
                        .reduce(
                                new long[parts + 1],
                                (a, b) -> IntStream.rangeClosed(0, parts)
                                        .mapToLong(i -> a[i] + b[i])
                                        .toArray()))
                .toArray(long[][]::new);
        long rowBytes = (long) data.features().columns() * Float.BYTES;
        return IntStream.range(0, parts)
                .mapToObj(part -> {
                    IntSummaryStatistics stored =
                            partition.stored(part).map(graph::degree).summaryStatistics();
                    long own = counts[part][part];
                    long aggregated = Arrays.stream(counts[part], 0, parts).sum();
                    return new PartCosts(
                            part,
                            partition.start(part + 1) - partition.start(part),
                            shares.get(part).length,
                            (int) stored.getCount(),
                            stored.getCount() * rowBytes + (stored.getCount() + stored.getSum()) * Integer.BYTES,
                            own,
                            Stream.of(counts).mapToLong(drawn -> drawn[part]).sum() - own,
                            aggregated,
                            (aggregated - own) * 2 * Integer.BYTES,
                            counts[part][parts] * rowBytes);
                })
                .toList();
    }

    /** The edges that it draws and aggregates. */
    public long computation() {
        return sampledForItself + sampledForOthers + aggregated;
    }

    public long communicationBytes() {
        return edgeBytes + featureBytes;
    }

    /** In the order of the {@link #COLUMNS}. */
    public List<Object> cells() {
        return List.of(
                part,
                nodes,
                trainingNodes,
                storedNodes,
                memoryBytes,
                sampledForItself,
                sampledForOthers,
                aggregated,
                edgeBytes,
                featureBytes);
    }
}
