package io.gyre.models;

/** A training job that is compiled and run an epoch at a time, without evaluation, so that it can be timed. */
public final class Stepper implements AutoCloseable {
    private final Job job;
    private long epochs;

    Stepper(Job job) {
        this.job = job;
    }

    /** Runs the next epoch to its end, and returns its loss. */
    public float epoch() {
        return job.epoch(++epochs).mean();
    }

    /** The memory of all its buffers. */
    public long deviceBytes() {
        return job.bytes();
    }

    /** The bytes of features that the latest epoch brought from the host. */
    public long fetchedBytes() {
        return job.fetchedBytes();
    }

    @Override
    public void close() {
        job.close();
    }
}
