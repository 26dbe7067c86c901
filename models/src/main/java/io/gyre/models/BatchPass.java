package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Tiler;
import io.gyre.models.batches.Batch;
import io.gyre.models.batches.Slot;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.IntegerArithmetic;
import io.gyre.models.tensor.PackedWeights;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model's forward pass over batches, compiled once. Degrees are smaller in a batch than in the whole graph, so a
 * quantized model's units are measured again, on the first batch.
 */
public final class BatchPass implements AutoCloseable {
    /** Up to this many rows, a batch's tiles are few enough to hold all of its edges. */
    private static final int TILED_ROWS = 4096;

    /**
     * How the batches reach the device.
     *
     * @param resident whether all stay there and run as one task graph; otherwise they take turns, with one transfer each
     * @param leastEdges as {@link Tiler#tile} takes it
     */
    public record Options(boolean resident, int leastEdges) {
        /** What prediction uses. */
        public static Options streamed(Engine engine, List<Batch> batches) {
            boolean gpu = engine.device().computeCapability() > 0;
            return new Options(
                    false, !gpu ? Tiler.NO_TILES : batches.getFirst().graph().nodes() <= TILED_ROWS ? 1 : Tiler.DENSE);
        }
    }

    /** A block and its features, as codes or else as floats. */
    private record Input(Block block, @Nullable Codes codes, Buffer floats) {}

    private final Engine engine;
    private final Description description;
    private final Dataset data;
    private final float[] features;
    private final List<Batch> batches;
    private final Network network;
    private final @Nullable Slot slot;
    private final List<List<Object>> packed;
    private final List<Buffer> outputs = new ArrayList<>();
    private final TaskGraph pass;
    private final Program program;
    private final float[] result;

    BatchPass(
            Engine engine,
            Description description,
            Map<String, float[]> weights,
            Dataset data,
            List<Batch> batches,
            Options options,
            Function<Forward, Tensor> choose) {
        this.engine = engine;
        this.description = description;
        this.data = data;
        this.batches = batches;
        features = description.input(data);
        network = description.network();
        Slot shared = options.resident ? null : Slot.forEach(data.graph(), batches, options.leastEdges);
        slot = shared;
        List<Input> inputs = shared != null
                ? List.of(input(shared))
                : batches.parallelStream()
                        .map(batch -> input(batch, options.leastEdges))
                        .toList();
        Tracer tracer = new Tracer(engine.planner());
        Trace preparation = tracer.begin("prepare");
        PackedWeights packedWeights =
                new PackedWeights(preparation, description.model().bits());
        Forward measuring = forward(inputs.getFirst(), packedWeights, true);
        int columns = choose.apply(measuring).columns();
        measuring.keepUnits(preparation);
        Trace trace = tracer.begin("batches");
        inputs.forEach(input -> outputs.add(trace.keep(choose.apply(forward(input, packedWeights, false)))));
        TaskGraph prepare = preparation.end();
        pass = trace.end();
        packed = shared == null
                ? List.of()
                : batches.parallelStream().map(shared::pack).toList();
        result = new float[Features.elements(data.graph().nodes(), columns)];
        program = tracer.compile();
        try {
            network.write(program, weights);
            if (shared != null) {
                shared.load(program, packed.getFirst());
            }
            program.run(prepare);
        } catch (RuntimeException e) {
            try (program) {
                throw e;
            }
        }
    }

    private Input input(Slot shared) {
        Block block = new Block(engine, data.graph(), data.ids(), shared);
        int columns = description.features();
        return description.model().isQuantized()
                ? new Input(block, shared.addCodes(columns, description.featureCoding(), this::codes), Buffer.NO_FLOATS)
                : new Input(block, null, shared.add(Element.FLOAT, (long) shared.nodes() * columns, this::floats));
    }

    /** The floats are state, as in a slot, or their aggregation would be taken for a constant and left out of the pass. */
    private Input input(Batch batch, int leastEdges) {
        Block block = new Block(
                engine, batch.graph(), node -> data.ids().get(batch.nodes()[node]), Feed.of(batch.graph(), leastEdges));
        return description.model().isQuantized()
                ? new Input(block, codes(batch), Buffer.NO_FLOATS)
                : new Input(block, null, Buffer.state(floats(batch)));
    }

    private float[] floats(Batch batch) {
        return batch.rowsOf(features, description.features(), 0);
    }

    private Codes codes(Batch batch) {
        return Codes.ofRows(floats(batch), batch.graph().nodes(), description.features(), description.featureCoding());
    }

    private Forward forward(Input input, PackedWeights weights, boolean measuring) {
        int columns = description.features();
        return new Forward(
                network,
                input.block,
                input.codes != null
                        ? new IntegerArithmetic(input.codes, weights, measuring)
                        : Arithmetic.floats(Tensor.of(input.floats, input.floats.length() / columns, columns)));
    }

    /** Runs all batches, and waits for them. If they take turns, that includes their transfers in both directions. */
    public void run() {
        if (slot == null) {
            program.run(pass);
            program.await();
            return;
        }
        for (int batch = 0; batch < batches.size(); batch++) {
            slot.load(program, packed.get(batch));
            program.run(pass);
            collect(batch, outputs.getFirst());
        }
    }

    /** The outputs of the last run, with a row for each node of the whole graph. */
    public float[] read() {
        for (int batch = 0; slot == null && batch < batches.size(); batch++) {
            collect(batch, outputs.get(batch));
        }
        return result;
    }

    private void collect(int batch, Buffer output) {
        float[] rows = program.readFloats(output);
        int columns = result.length / data.graph().nodes();
        int[] nodes = batches.get(batch).nodes();
        for (int row = 0; row < nodes.length; row++) {
            System.arraycopy(rows, row * columns, result, nodes[row] * columns, columns);
        }
    }

    @Override
    public void close() {
        program.close();
    }
}
