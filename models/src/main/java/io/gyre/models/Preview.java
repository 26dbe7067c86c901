package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The batches that neighbour sampling will give a device, drawn on the host, so that they can be counted without training. */
public final class Preview {
    private final Graph graph;
    private final Dealer dealer;
    private final NeighborSampler sampler;
    private final int layers;

    /** @param shares the training nodes of each replica */
    public Preview(Graph graph, List<int[]> shares, Sampler.Neighbor sampler, int layers) {
        this.graph = graph;
        this.layers = layers;
        this.sampler = new NeighborSampler(graph, sampler.hops(layers));
        dealer = new Dealer(graph, shares, sampler.batchSize(), Selection.RANDOM, 0);
    }

    /** A replica's batches in an epoch of a {@link Stepper}, which counts from 1. The stream may be made parallel. */
    public Stream<MiniBatch> batches(int replica, int epoch) {
        return batches(replica, epoch, Integer.MAX_VALUE);
    }

    /** No more than so many of them. */
    public Stream<MiniBatch> batches(int replica, int epoch, int most) {
        Deal deal = dealer.deal(epoch).get(replica);
        return IntStream.range(0, Math.min(most, deal.batches()))
                .filter(deal::hasSeeds)
                .mapToObj(batch -> deal.sample(batch, sampler, graph, layers));
    }

    /** For each node, how many of the batches have it. */
    public int[] appearances(Stream<MiniBatch> batches) {
        int[] counts = new int[graph.nodes()];
        batches.parallel().map(MiniBatch::nodes).forEach(nodes -> {
            synchronized (counts) {
                Arrays.stream(nodes).forEach(node -> counts[node]++);
            }
        });
        return counts;
    }

    /** All nodes, in the order in which the first replica's cache takes them. */
    public int[] ranked(FeatureStore.Ranking ranking) {
        return Survey.ranked(ranking, graph, () -> appearances(batches(0, Survey.EPOCH, Survey.MOST_TRIALS)));
    }
}
