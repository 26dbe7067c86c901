package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.order.Shuffles;
import io.gyre.models.batches.BlockSampler;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The batches of one epoch.
 *
 * @param nodes the training nodes, shuffled
 * @param seed what sampling draws from
 */
@SuppressWarnings("ArrayRecordComponent")
record Deal(int[] nodes, int batchSize, int seed) {
    static Deal of(int[] train, int batchSize, long epochSeed) {
        SplittableRandom random = new SplittableRandom(epochSeed);
        return new Deal(Shuffles.of(train, random), batchSize, random.nextInt());
    }

    int batches() {
        return Math.ceilDiv(nodes.length, batchSize);
    }

    /** A batch as the host finds it, checked. */
    MiniBatch sample(int batch, BlockSampler sampler, Graph graph, int layers) {
        int[] seeds =
                Arrays.copyOfRange(nodes, batch * batchSize, (int) Math.min(nodes.length, (batch + 1L) * batchSize));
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
