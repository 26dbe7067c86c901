package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.kernels.optimizer.Adam;
import io.gyre.kernels.optimizer.Tick;
import io.gyre.models.batches.Clusters;
import io.gyre.models.layers.Network;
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
import java.util.Optional;
import java.util.SplittableRandom;

/** Training on a device: a step, and the scores of the validation and the test nodes on the whole graph. A quantized
 * model is scored in integers. Validation measures its units, which are then kept with the weights. */
final class TrainingJob implements AutoCloseable {
    private record Evaluation(TaskGraph graph, Readout readout) {}

    private final Description description;
    private final Labels labels;
    private final Split split;
    private final Network network;
    private final Steps steps;
    private final Buffer clock = Buffer.state(Element.FLOAT, 3);
    private final Buffer random = Buffer.state(Element.INT, 2);
    private final List<Buffer> moments = new ArrayList<>();
    private final TaskGraph step;
    private final Buffer loss;
    private final Evaluation valid;
    private final Evaluation test;
    private final Program program;

    TrainingJob(
            Engine engine,
            Description description,
            Arrangement arranged,
            Split split,
            float weightDecay,
            Optional<Clusters> clusters) {
        this.description = description;
        this.split = split;
        Dataset data = arranged.data();
        labels = data.labels();
        network = description.network();
        WholeInput input = new WholeInput(engine, description, data);
        steps = clusters.isPresent()
                ? new ClusterSteps(description.model(), input, data, split.train(), clusters.get())
                : new Steps.Whole(description.model(), input, labels, split.train(), arranged.nodes());
        Tracer tracer = new Tracer(engine.planner());

        Trace trace = tracer.begin("step");
        trace.add(new Tick(clock, random));
        Loss traced = steps.trace(trace, network, random);
        // Last layer first, so that activations die early; and all gradients before any parameter changes.
        Map<Buffer, Buffer> gradients = new LinkedHashMap<>();
        for (Parameter parameter : network.learned().reversed()) {
            gradients.put(parameter.buffer(), trace.compute(traced.gradients().of(parameter.tensor())));
        }
        gradients.forEach((values, gradient) ->
                trace.add(new Adam(values, gradient, moment(values), moment(values), clock, weightDecay)));
        step = trace.end();
        loss = traced.value();
        valid = evaluation(tracer.begin("valid"), input, split.valid(), true);
        test = evaluation(tracer.begin("test"), input, split.test(), false);
        program = tracer.compile();
    }

    private Buffer moment(Buffer values) {
        moments.add(Buffer.state(Element.FLOAT, values.length()));
        return moments.getLast();
    }

    private Evaluation evaluation(Trace trace, WholeInput input, int[] nodes, boolean measuring) {
        Forward forward = input.inference(network, trace, measuring);
        // Only validation runs often enough to repay skipping rows, and integer products cannot skip any.
        Wanted wanted = measuring && !description.model().isQuantized()
                ? Wanted.of(forward.logits(), nodes)
                : Wanted.amongAll(forward.logits(), nodes);
        Readout readout = new Readout(trace, wanted.logits(), description.target(), wanted.rows());
        forward.keepUnits(trace);
        return new Evaluation(trace.end(), readout);
    }

    /** Sets all state to the start of a run. */
    void restart(long seed, float learningRate) {
        program.write(clock, new float[] {learningRate, 0, 0});
        program.write(random, new int[] {Long.hashCode(seed), 0});
        moments.forEach(moment -> program.write(moment, new float[moment.length()]));
        SplittableRandom draws = new SplittableRandom(seed);
        network.learned().forEach(parameter -> program.write(parameter.buffer(), parameter.initialValues(draws)));
    }

    /** Runs an epoch, whose batches the seed decides, and returns its loss. */
    float epoch(long seed) {
        return (float) steps.run(program, step, loss, seed);
    }

    double validScore(Metric metric, int epoch) {
        return metric.score(predict(valid, epoch), labels, split.valid());
    }

    /** Puts back the weights of that epoch, which ends the run. */
    double testScore(Map<String, float[]> weights, Metric metric, int epoch) {
        network.write(program, weights);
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
        return network.read(program);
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
