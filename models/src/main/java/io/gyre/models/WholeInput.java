package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.quantize.Round;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.IntegerArithmetic;
import io.gyre.models.tensor.Once;
import io.gyre.models.tensor.PackedWeights;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.HostRows;
import java.util.function.Supplier;

/** A whole data set as a model takes it. Each form is made when it is first used, and shared by all passes. */
final class WholeInput {
    /** Up to these shares of non-zero features, multiplying them as a sparse matrix is the faster way. */
    private static final double SPARSE_ON_GPU = 0.04;

    private static final double SPARSE_ON_CPU = 0.25;

    private final Engine engine;
    private final Model model;
    private final Block block;
    private final Supplier<Tensor> floats;
    private final Supplier<Codes> codes;
    private final Supplier<HostRows> onHost;

    WholeInput(Engine engine, Description description, Dataset data) {
        this.engine = engine;
        model = description.model();
        boolean gpu = engine.device().computeCapability() > 0;
        block = new Block(engine, data.graph(), data.ids(), Feed.of(data.graph(), gpu ? Tiler.DENSE : Tiler.NO_TILES));
        Supplier<float[]> scaled = new Once<>(() -> description.input(data));
        int rows = data.graph().nodes();
        int columns = description.features();
        Supplier<float[]> values = new Once<>(() -> model.isQuantized()
                ? Round.ofRows(scaled.get(), rows, columns, description.featureCoding())
                : scaled.get());
        floats = new Once<>(() -> Tensor.constant(values.get(), rows, columns, gpu ? SPARSE_ON_GPU : SPARSE_ON_CPU));
        codes = new Once<>(() -> Codes.ofRows(scaled.get(), rows, columns, description.featureCoding()));
        onHost = new Once<>(() -> model.isQuantized()
                ? new HostRows(rows, columns, Features.of(rows, columns, values.get())::read)
                : description.rows(data));
    }

    Engine engine() {
        return engine;
    }

    Block block() {
        return block;
    }

    /** The features as floats, rounded if the model is quantized. */
    Tensor floats() {
        return floats.get();
    }

    /** The same, to be fetched by rows. */
    HostRows onHost() {
        return onHost.get();
    }

    /**
     * A pass without dropout, which for a quantized model is in integers.
     *
     * @param measuring see {@link IntegerArithmetic}
     */
    Forward inference(Network network, Trace trace, boolean measuring) {
        return new Forward(
                network,
                block,
                model.isQuantized()
                        ? new IntegerArithmetic(codes.get(), new PackedWeights(trace, model.bits()), measuring)
                        : Arithmetic.floats(floats()));
    }
}
