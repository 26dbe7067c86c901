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
import io.gyre.runtime.Buffer;
import io.gyre.runtime.HostRows;
import java.util.Optional;
import java.util.function.Supplier;

/** A whole data set, or one neighbourhood of it, as a model takes it. Each form is made when it is first used, and shared by all passes. */
final class WholeInput {
    /** Up to these shares of non-zero features, multiplying them as a sparse matrix is the faster way. */
    private static final double SPARSE_ON_GPU = 0.04;

    private static final double SPARSE_ON_CPU = 0.25;

    private final Engine engine;
    private final Model model;
    private final Block block;
    private final Optional<Tensor> learned;
    private final Supplier<Tensor> floats;
    private final Supplier<Codes> codes;
    private final Supplier<HostRows> onHost;

    WholeInput(Engine engine, Description description, Dataset data) {
        this(engine, description, data, Optional.empty());
    }

    /** @param rows the inputs of the feed's nodes */
    WholeInput(Engine engine, Description description, Dataset data, Feed feed, float[] rows) {
        this(engine, description, data, feed, () -> rows, Optional.empty());
    }

    private WholeInput(Engine engine, Description description, Dataset data, Optional<Tensor> learned) {
        this(
                engine,
                description,
                data,
                Feed.of(data.graph(), engine.device().computeCapability() > 0 ? Tiler.DENSE : Tiler.NO_TILES),
                new Once<>(() -> description.input(data)),
                learned);
    }

    private WholeInput(
            Engine engine,
            Description description,
            Dataset data,
            Feed feed,
            Supplier<float[]> scaled,
            Optional<Tensor> learned) {
        this.engine = engine;
        this.learned = learned;
        model = description.model();
        boolean gpu = engine.device().computeCapability() > 0;
        block = new Block(engine, data.graph(), data.ids(), feed);
        int rows = feed.nodes();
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

    /**
     * Embeddings are then the network's own.
     *
     * @param nodes the number as loaded of each of the data's nodes; absent if they are in that order
     */
    static WholeInput forTraining(Engine engine, Description description, Network network, Dataset data, Buffer nodes) {
        description.requireFits(data);
        return new WholeInput(
                engine,
                description,
                data,
                network.table().map(table -> nodes.isPresent() ? table.lookUp(nodes) : table));
    }

    Engine engine() {
        return engine;
    }

    Block block() {
        return block;
    }

    /** The features as floats, rounded if the model is quantized. */
    Tensor floats() {
        return learned.orElseGet(floats);
    }

    /** Those of the nodes that a buffer picks. */
    Tensor rows(Buffer picks) {
        return learned.isPresent() ? floats().lookUp(picks) : floats().gather(picks);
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
