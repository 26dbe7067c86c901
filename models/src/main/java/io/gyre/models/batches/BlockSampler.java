package io.gyre.models.batches;

/** Finds the edges from which some nodes are computed, on the host. */
@FunctionalInterface
public interface BlockSampler {
    /**
     * A batch whose nodes start with the seeds.
     *
     * @param key to seed random draws with. A batch may be asked for again, and should then be the same.
     */
    MiniBatch sample(int[] seeds, long key);
}
