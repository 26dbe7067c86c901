package io.gyre.models;

/** A training job that is compiled and run an epoch at a time, without evaluation, so that it can be timed. */
public final class Stepper implements AutoCloseable {
    private final TrainingJob job;
    private long epochs;

    Stepper(TrainingJob job) {
        this.job = job;
    }

    /** Runs the next epoch to its end, and returns its loss. */
    public float epoch() {
        return job.epoch(++epochs);
    }

    /** The memory of all its buffers. */
    public long deviceBytes() {
        return job.bytes();
    }

    @Override
    public void close() {
        job.close();
    }
}
