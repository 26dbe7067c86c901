package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.kernels.optimizer.Adam;
import io.gyre.kernels.optimizer.Tick;
import io.gyre.models.layers.Parameter;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Full-graph training on a device: a step, and predictions for the validation and the test nodes. */
final class TrainingJob implements AutoCloseable {
    private record Evaluation(TaskGraph graph, Readout readout) {}

    private final Forward forward;
    private final TaskGraph step;
    private final Buffer loss;
    private final Evaluation valid;
    private final Evaluation test;
    private final Program program;

    TrainingJob(
            Engine engine,
            Description description,
            Dataset data,
            Split split,
            long seed,
            float learningRate,
            float weightDecay) {
        forward = new Forward(engine, description, data);
        Tracer tracer = new Tracer(engine.planner());
        Buffer clock = Buffer.state(new float[] {learningRate, 0, 0});
        Buffer random = Buffer.state(new int[] {Long.hashCode(seed), 0});

        Trace trace = tracer.begin("step");
        trace.add(new Tick(clock, random));
        Loss traced = Loss.trace(trace, forward.trainingLogits(random), data.labels(), split.train());
        // Last layer first, so that activations die early; and all gradients before any parameter changes.
        Map<Buffer, Buffer> gradients = new LinkedHashMap<>();
        for (Parameter parameter : forward.parameters().reversed()) {
            gradients.put(parameter.buffer(), trace.compute(traced.gradients().of(parameter.tensor())));
        }
        gradients.forEach((values, gradient) ->
                trace.add(new Adam(values, gradient, zerosLike(values), zerosLike(values), clock, weightDecay)));
        step = trace.end();
        loss = traced.value();
        valid = evaluation(tracer.begin("valid"), description.target(), split.valid());
        test = evaluation(tracer.begin("test"), description.target(), split.test());
        program = tracer.compile();
    }

    private static Buffer zerosLike(Buffer values) {
        return Buffer.state(Element.FLOAT, values.length());
    }

    private Evaluation evaluation(Trace trace, Target target, int[] nodes) {
        Readout readout = new Readout(trace, forward.logits(), target, nodes);
        return new Evaluation(trace.end(), readout);
    }

    void initialize(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        forward.parameters().forEach(parameter -> program.write(parameter.buffer(), parameter.initialValues(random)));
    }

    /** Runs forward, backward and update, and waits for them. */
    void step() {
        program.run(step);
        program.await();
    }

    float loss() {
        return program.readFloats(loss)[0];
    }

    Predictions predictValid() {
        return predict(valid);
    }

    Predictions predictTest(Map<String, float[]> weights) {
        forward.writeWeights(program, weights);
        return predict(test);
    }

    private Predictions predict(Evaluation evaluation) {
        program.run(evaluation.graph);
        return evaluation.readout.read(program);
    }

    Map<String, float[]> weights() {
        return forward.readWeights(program);
    }

    long bytes() {
        return program.bytes();
    }

    @Override
    public void close() {
        program.close();
    }
}
