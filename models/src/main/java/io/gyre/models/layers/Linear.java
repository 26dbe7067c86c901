package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** h W + b, initialised as PyTorch does. */
final class Linear {
    private final Tensor weight;
    private final @Nullable Tensor bias;

    Linear(Parameters parameters, int inputs, int outputs, boolean biased) {
        this(parameters, inputs, outputs, biased, 1 / Math.sqrt(inputs));
    }

    private Linear(Parameters parameters, int inputs, int outputs, boolean biased, double spread) {
        weight = parameters.matrix("weight", inputs, outputs, spread);
        bias = biased ? parameters.row("bias", outputs, 0, 1 / Math.sqrt(inputs)) : null;
    }

    /** With Xavier-uniform weights. */
    static Linear xavier(Parameters parameters, int inputs, int outputs, boolean biased) {
        return new Linear(parameters, inputs, outputs, biased, xavierSpread(inputs, outputs));
    }

    static double xavierSpread(int inputs, int outputs) {
        return Math.sqrt(6 / ((double) inputs + outputs));
    }

    Tensor apply(Tensor h, Multiplier by) {
        return bias == null ? by.times(h, weight) : by.times(h, weight).plusRow(bias);
    }

    Tensor weight() {
        return weight;
    }
}
