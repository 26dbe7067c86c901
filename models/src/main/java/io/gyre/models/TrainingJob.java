package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.Clusters;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Map;
import java.util.Optional;

/** Training on the whole graph or on clusters of it, all of which lies on the device. */
final class TrainingJob implements Job {
    private final Network network;
    private final Steps steps;
    private final Optimizer optimizer;
    private final TaskGraph step;
    private final Buffer loss;
    private final Evaluations evaluations;
    private final Program program;

    TrainingJob(
            Engine engine,
            Description description,
            Arrangement arranged,
            Split split,
            Objective objective,
            Optional<Clusters> clusters) {
        Dataset data = arranged.data();
        network = description.network();
        WholeInput input = WholeInput.forTraining(engine, description, network, data, arranged.nodes());
        steps = clusters.isPresent()
                ? new ClusterSteps(description.model(), input, data, split.train(), clusters.get())
                : new Steps.Whole(description.model(), input, data.labels(), split.train(), arranged.nodes());
        optimizer = new Optimizer(network, objective);
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("step");
        loss = optimizer.step(
                trace, Buffer.NO_INTS, random -> steps.trace(trace, network, random, objective.weights()));
        step = trace.end();
        evaluations = new Evaluations(tracer, description, network, input, split);
        program = tracer.compile();
    }

    @Override
    public void restart(long seed, float learningRate) {
        optimizer.restore(program, optimizer.initial(seed, learningRate));
    }

    @Override
    public Losses epoch(long seed) {
        return steps.run(program, step, loss, seed);
    }

    @Override
    public Predictions validate() {
        return evaluations.validate(program);
    }

    @Override
    public Predictions test(Map<String, float[]> weights) {
        return evaluations.test(program, weights);
    }

    @Override
    public Map<String, float[]> weights() {
        return network.read(program);
    }

    @Override
    public Optimizer.State state() {
        return optimizer.save(program);
    }

    @Override
    public void restore(Optimizer.State state, Optional<Capacity> capacity) {
        optimizer.restore(program, state);
    }

    @Override
    public long bytes() {
        return program.bytes();
    }

    @Override
    public void close() {
        program.close();
    }
}
