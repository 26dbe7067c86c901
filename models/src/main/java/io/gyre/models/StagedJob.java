package io.gyre.models;

import io.gyre.models.batches.Capacity;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Training whose batches change between epochs. Each stage is a job of its own, which takes over the state of the one before. */
final class StagedJob implements Job {
    private final List<Sampler.Sampled> stages;
    private final Switch rule;
    private final Function<Sampler.Sampled, Job> jobs;
    private int stage;
    private Job job;
    private long mostBytes;

    /** It compiles the stage with the largest batches first, so that one that does not fit is refused before training starts. */
    StagedJob(List<Sampler.Sampled> stages, Switch rule, Function<Sampler.Sampled, Job> jobs) {
        this.stages = stages;
        this.rule = rule;
        this.jobs = jobs;
        stage = stages.indexOf(Collections.max(stages, Comparator.comparingDouble(StagedJob::size)));
        job = jobs.apply(stages.get(stage));
    }

    private static double size(Sampler.Sampled sampler) {
        return sampler.batchSize()
                * (sampler instanceof Sampler.Neighbor neighbor && neighbor.rate() > 0 ? neighbor.rate() : 1);
    }

    private void enter(int wanted) {
        mostBytes = bytes();
        job.close();
        stage = wanted;
        job = jobs.apply(stages.get(wanted));
    }

    @Override
    public void restart(long seed, float learningRate) {
        if (stage > 0) {
            enter(0);
        }
        job.restart(seed, learningRate);
    }

    @Override
    public void follow(List<Epoch> history) {
        int last = stages.size() - 1;
        int wanted = stage == last ? last : Math.min(rule.count(history), last);
        if (wanted > stage) {
            Optimizer.State state = job.state();
            enter(wanted);
            job.restore(state, Optional.empty());
        }
    }

    @Override
    public Losses epoch(long seed) {
        return job.epoch(seed);
    }

    @Override
    public Predictions validate() {
        return job.validate();
    }

    @Override
    public Predictions test(Map<String, float[]> weights) {
        return job.test(weights);
    }

    @Override
    public Map<String, float[]> weights() {
        return job.weights();
    }

    @Override
    public Optimizer.State state() {
        return job.state();
    }

    @Override
    public Optional<Capacity> capacity() {
        return job.capacity();
    }

    @Override
    public void restore(Optimizer.State state, Optional<Capacity> capacity) {
        job.restore(state, capacity);
    }

    @Override
    public long bytes() {
        return Math.max(mostBytes, job.bytes());
    }

    @Override
    public long fetchedBytes() {
        return job.fetchedBytes();
    }

    @Override
    public void close() {
        job.close();
    }
}
