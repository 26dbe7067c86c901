package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.models.batches.BlockSampler;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.models.layers.Block;
import java.util.Arrays;
import java.util.Collections;

/**
 * The batches of one epoch, for one share of the training nodes.
 *
 * @param nodes the seeds of each batch in turn, padded with -1
 * @param seed what sampling draws from
 */
@SuppressWarnings("ArrayRecordComponent")
record Deal(int[] nodes, int batchSize, int seed) {
    int batches() {
        return nodes.length / batchSize;
    }

    /** The seeds of all batches. */
    int size() {
        return (int) Arrays.stream(nodes).filter(node -> node >= 0).count();
    }

    /** A small share may not reach to every batch. */
    boolean hasSeeds(int batch) {
        return nodes[batch * batchSize] >= 0;
    }

    /** A batch as the host finds it, checked. */
    MiniBatch sample(int batch, BlockSampler sampler, Graph graph, int layers) {
        if (!hasSeeds(batch)) {
            return new MiniBatch(
                    new int[] {-1}, Collections.nCopies(layers, Block.ofRows(1, 1, new int[2], new int[0])));
        }
        int[] seeds = Arrays.stream(nodes, batch * batchSize, (batch + 1) * batchSize)
                .takeWhile(node -> node >= 0)
                .toArray();
        MiniBatch sampled = sampler.sample(seeds.clone(), NeighborSampler.key(seed, batch));
        sampled.validate(graph, layers);
        if (sampled.seeds() != seeds.length
                || !Arrays.equals(seeds, 0, seeds.length, sampled.nodes(), 0, seeds.length)) {
            throw new InputException(
                    "the sampler's last block must have the " + seeds.length + " seeds as its targets, in their order");
        }
        return sampled;
    }
}
