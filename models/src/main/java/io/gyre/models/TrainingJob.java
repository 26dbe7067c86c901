package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Labels;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Full-graph training on a device: a step, and the scores of the validation and the test nodes. */
final class TrainingJob implements AutoCloseable {
    private record Evaluation(TaskGraph graph, Readout readout) {}

    private final Description description;
    private final Labels labels;
    private final Split split;
    private final Forward forward;
    private final Buffer clock = Buffer.state(Element.FLOAT, 3);
    private final Buffer random = Buffer.state(Element.INT, 2);
    private final List<Buffer> moments = new ArrayList<>();
    private final TaskGraph step;
    private final Buffer loss;
    private final Evaluation valid;
    private final Evaluation test;
    private final Program program;

    TrainingJob(Engine engine, Description description, Dataset data, Split split, float weightDecay) {
        this.description = description;
        this.split = split;
        labels = data.labels();
        forward = new Forward(engine, description, data);
        Tracer tracer = new Tracer(engine.planner());

        Trace trace = tracer.begin("step");
        trace.add(new Tick(clock, random));
        Loss traced = Loss.trace(trace, forward.trainingLogits(random), labels, split.train());
        // Last layer first, so that activations die early; and all gradients before any parameter changes.
        Map<Buffer, Buffer> gradients = new LinkedHashMap<>();
        for (Parameter parameter : forward.parameters().reversed()) {
            gradients.put(parameter.buffer(), trace.compute(traced.gradients().of(parameter.tensor())));
        }
        gradients.forEach((values, gradient) ->
                trace.add(new Adam(values, gradient, moment(values), moment(values), clock, weightDecay)));
        step = trace.end();
        loss = traced.value();
        valid = evaluation(tracer.begin("valid"), split.valid());
        test = evaluation(tracer.begin("test"), split.test());
        program = tracer.compile();
    }

    private Buffer moment(Buffer values) {
        moments.add(Buffer.state(Element.FLOAT, values.length()));
        return moments.getLast();
    }

    private Evaluation evaluation(Trace trace, int[] nodes) {
        Readout readout = new Readout(trace, forward.logits(), description.target(), nodes);
        return new Evaluation(trace.end(), readout);
    }

    /** Sets all state to the start of a run. */
    void restart(long seed, float learningRate) {
        program.write(clock, new float[] {learningRate, 0, 0});
        program.write(random, new int[] {Long.hashCode(seed), 0});
        moments.forEach(moment -> program.write(moment, new float[moment.length()]));
        SplittableRandom draws = new SplittableRandom(seed);
        forward.parameters().forEach(parameter -> program.write(parameter.buffer(), parameter.initialValues(draws)));
    }

    /** Runs forward, backward and update, and waits for them. */
    void step() {
        program.run(step);
        program.await();
    }

    float loss() {
        return program.readFloats(loss)[0];
    }

    double validScore(Metric metric, int epoch) {
        return metric.score(predict(valid, epoch), labels, split.valid());
    }

    /** Puts back the weights of that epoch, which ends the run. */
    double testScore(Map<String, float[]> weights, Metric metric, int epoch) {
        forward.writeWeights(program, weights);
        return metric.score(predict(test, epoch), labels, split.test());
    }

    private Predictions predict(Evaluation evaluation, int epoch) {
        program.run(evaluation.graph);
        Predictions predictions = evaluation.readout.read(program);
        if (!predictions.isFinite()) {
            throw new DivergedException(epoch, "the predictions are no longer finite");
        }
        return predictions;
    }

    Map<String, float[]> weights() {
        return forward.readWeights(program);
    }

    Description description() {
        return description;
    }

    long bytes() {
        return program.bytes();
    }

    @Override
    public void close() {
        program.close();
    }
}
