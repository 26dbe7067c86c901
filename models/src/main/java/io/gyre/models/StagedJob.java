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
    private Sampler.Sampled stage;
    private Job job;
    private long mostBytes;

    /** It compiles the stage with the largest batches first, so that one that does not fit is refused before training starts. */
    StagedJob(List<Sampler.Sampled> stages, Switch rule, Function<Sampler.Sampled, Job> jobs) {
        this.stages = stages;
        this.rule = rule;
        this.jobs = jobs;
        stage = Collections.max(
                stages,
                Comparator.comparingDouble(sampler -> sampler.batchSize()
                        * (sampler instanceof Sampler.Neighbor neighbor && neighbor.rate() > 0 ? neighbor.rate() : 1)));
        job = jobs.apply(stage);
    }

    private void enter(Sampler.Sampled wanted) {
        mostBytes = bytes();
        job.close();
        stage = wanted;
        job = jobs.apply(wanted);
    }

    @Override
    public void restart(long seed, float learningRate) {
        if (!stage.equals(stages.getFirst())) {
            enter(stages.getFirst());
        }
        job.restart(seed, learningRate);
    }

    @Override
    public void follow(List<Epoch> history) {
        Sampler.Sampled wanted = stages.get(Math.min(rule.count(history), stages.size() - 1));
        if (!wanted.equals(stage)) {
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
