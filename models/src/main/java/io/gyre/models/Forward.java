package io.gyre.models;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.IntegerArithmetic;
import io.gyre.models.tensor.SimulatedArithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.function.IntFunction;

/** A network applied to one graph or batch: the expressions that training and prediction trace. */
record Forward(Network network, List<Block> blocks, Arithmetic arithmetic) {
    Forward(Network network, Block block, Arithmetic arithmetic) {
        this(network, List.of(block), arithmetic);
    }

    Tensor logits() {
        return network.logits(blocks, arithmetic, _ -> Dropout.NONE);
    }

    Tensor embeddings() {
        return network.embeddings(blocks, arithmetic, _ -> Dropout.NONE);
    }

    /**
     * The logits of a training step. A quantized model rounds in floats, and drops features too.
     *
     * @param features rounded already, for a quantized model
     * @param random the seed and the step
     * @param nodes the node of each row, or absent
     */
    static Tensor trainingLogits(
            Model model, Network network, List<Block> blocks, Tensor features, Buffer random, Buffer nodes) {
        IntFunction<Dropout> dropout = site -> new Dropout(model.dropout(), site, random, nodes);
        Arithmetic arithmetic = model.isQuantized()
                ? new SimulatedArithmetic(features.dropout(dropout.apply(model.layers())), model.bits())
                : Arithmetic.floats(features);
        return network.logits(blocks, arithmetic, dropout);
    }

    /** Keeps the units that an integer pass has measured. */
    void keepUnits(Trace trace) {
        if (arithmetic instanceof IntegerArithmetic integers) {
            integers.keepUnits(trace);
        }
    }
}
