package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Batch;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.NoRoomException;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs a trained model on a data set: in one pass, by clusters, or layer by layer in chunks. */
record Inference(Description description, Map<String, float[]> weights, Engine engine, Dataset data) {
    /** Traces what is wanted of a pass, and returns how to read it. */
    private interface Output<T> extends BiFunction<Trace, Forward, Function<Program, T>> {}

    /** The units of a quantized model's activations, with its weights. */
    Map<String, float[]> measureUnits() {
        Network network = description.network();
        Map<String, float[]> measured =
                run(new WholeInput(engine, description, data), network, true, (trace, forward) -> {
                    var _ = forward.logits();
                    forward.keepUnits(trace);
                    return network::read;
                });
        requireFinite(measured.values().stream().allMatch(Floats::areFinite));
        return measured;
    }

    Predictions predict(Sampler sampler) {
        if (!(sampler instanceof Sampler.Cluster)) {
            return predict(allNodes());
        }
        Features logits = matrix(sampler, true);
        return finite(Readout.of(logits.values(), logits.rows(), logits.columns(), description.target()));
    }

    /** For some nodes. Where the model can go in chunks, only their neighbourhood is computed. */
    Predictions predict(int[] nodes) {
        Function<ChunkedPass, Predictions> inChunks = chunks -> chunks.predict(weights, nodes);
        return finite(
                canChunk() && nodes.length < data.graph().nodes()
                        ? inChunks(inChunks)
                        : exactly(readout(nodes), inChunks));
    }

    /** For some rows of a part of the data, whose inputs are given. */
    Predictions predict(Feed part, float[] inputs, int[] rows) {
        return finite(run(
                new WholeInput(engine, description, data, part, inputs), description.network(), false, readout(rows)));
    }

    private Output<Predictions> readout(int[] rows) {
        return (trace, forward) -> new Readout(trace, forward.logits(), description.target(), rows)::read;
    }

    Features logits(MiniBatch batch) {
        int[] nodes = batch.nodes();
        float[] rows = new float[Features.elements(nodes.length, description.features())];
        description.rows(data).gather(row -> nodes[row], nodes.length, MemorySegment.ofArray(rows));
        Tensor inputs = Tensor.of(Buffer.constant(rows), nodes.length, description.features());
        Network network = description.network();
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("batch");
        Buffer kept = trace.keep(new Forward(network, batch.blocks(), Arithmetic.floats(inputs)).logits());
        float[] values = run(tracer, trace, network, program -> program.readFloats(kept));
        requireFinite(Floats.areFinite(values));
        return Features.of(batch.seeds(), description.target().names().size(), values);
    }

    /** The logits, or else the embeddings. */
    Features matrix(Sampler sampler, boolean logits) {
        Function<Forward, Tensor> choose = logits ? Forward::logits : Forward::embeddings;
        float[] values = sampler instanceof Sampler.Cluster cluster
                ? byClusters(cluster, choose)
                : exactly(
                        (trace, forward) -> {
                            Buffer kept = trace.keep(choose.apply(forward));
                            return program -> program.readFloats(kept);
                        },
                        chunks -> chunks.run(
                                weights, allNodes(), description.network().stages() - (logits ? 0 : 1)));
        requireFinite(Floats.areFinite(values));
        return Features.of(data.graph().nodes(), values.length / data.graph().nodes(), values);
    }

    private float[] byClusters(Sampler.Cluster cluster, Function<Forward, Tensor> choose) {
        List<Batch> batches = cluster.cut(data.graph(), 0).all(0);
        try (BatchPass pass = new BatchPass(
                engine, description, weights, data, batches, BatchPass.Options.streamed(engine, batches), choose)) {
            pass.run();
            return pass.read();
        }
    }

    private <T> T exactly(Output<T> inOnePass, Function<ChunkedPass, T> inChunks) {
        try {
            if (!canChunk() || description.fitsAnArray(data)) {
                return run(new WholeInput(engine, description, data), description.network(), false, inOnePass);
            }
        } catch (NoRoomException e) {
            if (!canChunk()) {
                throw e;
            }
        }
        return inChunks(inChunks);
    }

    private boolean canChunk() {
        return !description.model().isQuantized() && engine.device().features().contains(Device.Feature.HOST_ROWS);
    }

    private <T> T inChunks(Function<ChunkedPass, T> work) {
        engine.log().accept("predicting layer by layer, in chunks");
        try (ChunkedPass chunks =
                ChunkedPass.within(engine, description, data, engine.device().freeBytes() / 2)) {
            return work.apply(chunks);
        }
    }

    private <T> T run(WholeInput input, Network network, boolean measuring, Output<T> output) {
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("predict");
        Function<Program, T> read = output.apply(trace, input.inference(network, trace, measuring));
        return run(tracer, trace, network, read);
    }

    private <T> T run(Tracer tracer, Trace trace, Network network, Function<Program, T> read) {
        TaskGraph graph = trace.end();
        try (Program program = tracer.compile()) {
            network.write(program, weights);
            program.run(graph);
            return read.apply(program);
        }
    }

    private int[] allNodes() {
        return IntStream.range(0, data.graph().nodes()).toArray();
    }

    private Predictions finite(Predictions predictions) {
        requireFinite(predictions.isFinite());
        return predictions;
    }

    private void requireFinite(boolean finite) {
        if (!finite) {
            throw new InputException(data.name()
                    + ": the model's outputs overflow on this data (check the units of its features and weights)");
        }
    }
}
