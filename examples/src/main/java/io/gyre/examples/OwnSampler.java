package io.gyre.examples;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.models.Models;
import io.gyre.models.Sampler;
import io.gyre.models.Trainer;
import io.gyre.models.batches.BlockSampler;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.layers.Block;
import io.gyre.runtime.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Trains with a sampler that Gyre knows nothing of: each node keeps its three neighbours of the highest degree. */
public final class OwnSampler implements BlockSampler {
    private static final int KEPT = 3;

    private final Graph graph;
    private final int layers;

    public OwnSampler(Graph graph, int layers) {
        this.graph = graph;
        this.layers = layers;
    }

    @Override
    public MiniBatch sample(int[] seeds, long key) {
        List<Integer> nodes = new ArrayList<>();
        Map<Integer, Integer> rows = new HashMap<>();
        for (int seed : seeds) {
            rows.put(seed, nodes.size());
            nodes.add(seed);
        }
        List<Block> blocks = new ArrayList<>();
        for (int hop = 0; hop < layers; hop++) {
            int targets = nodes.size();
            IntStream.Builder edgeTargets = IntStream.builder();
            IntStream.Builder edgeSources = IntStream.builder();
            for (int target = 0; target < targets; target++) {
                for (int neighbor : busiest(nodes.get(target))) {
                    if (rows.putIfAbsent(neighbor, nodes.size()) == null) {
                        nodes.add(neighbor);
                    }
                    edgeTargets.add(target);
                    edgeSources.add(Objects.requireNonNull(rows.get(neighbor)));
                }
            }
            blocks.addFirst(Block.ofEdges(
                    targets,
                    nodes.size(),
                    edgeTargets.build().toArray(),
                    edgeSources.build().toArray()));
        }
        return new MiniBatch(nodes.stream().mapToInt(node -> node).toArray(), blocks);
    }

    private List<Integer> busiest(int node) {
        return Arrays.stream(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1])
                .boxed()
                .sorted(Comparator.comparingInt(graph::degree).reversed())
                .limit(KEPT)
                .toList();
    }

    /** Returns the test accuracy of two-layer SAGE. */
    public static double train(Device device, Dataset data) {
        return Trainer.on(device)
                .epochs(10)
                .sampler(Sampler.own(new OwnSampler(data.graph(), 2), 256))
                .fit(Models.sage().build(), data)
                .report()
                .test();
    }
}
