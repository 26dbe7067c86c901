package io.gyre.models;

import io.gyre.models.batches.Capacity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Training on a device, an epoch at a time, with predictions that use all edges. */
interface Job extends AutoCloseable {
    /**
     * The loss of an epoch.
     *
     * @param first that of its first step
     */
    record Losses(float mean, float first) {}

    /** Sets all state to the start of a run. */
    void restart(long seed, float learningRate);

    /** Gets ready for the epoch that follows these of the run. */
    default void follow(List<Epoch> history) {}

    /** Runs an epoch, whose batches the seed decides. */
    Losses epoch(long seed);

    /** For the validation nodes, with the weights as they are. */
    Predictions validate();

    /** For the test nodes. It puts back the weights of an earlier epoch, which ends the run. */
    Predictions test(Map<String, float[]> weights);

    Map<String, float[]> weights();

    Optimizer.State state();

    /** That of sampled batches. */
    default Optional<Capacity> capacity() {
        return Optional.empty();
    }

    /** Puts back what those two gave after an epoch. */
    void restore(Optimizer.State state, Optional<Capacity> capacity);

    /** The device memory of its buffers. */
    long bytes();

    /** The bytes of features that the latest epoch brought from the host. */
    default long fetchedBytes() {
        return 0;
    }

    @Override
    void close();
}
