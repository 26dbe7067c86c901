package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** h W + b, initialised as PyTorch does. */
final class Linear {
    private final Tensor weight;
    private final @Nullable Tensor bias;

    Linear(Parameters parameters, int inputs, int outputs, boolean biased) {
        double spread = 1 / Math.sqrt(inputs);
        weight = parameters.matrix("weight", inputs, outputs, spread);
        bias = biased ? parameters.row("bias", outputs, 0, spread) : null;
    }

    Tensor apply(Tensor h, Multiplier by) {
        return bias == null ? by.times(h, weight) : by.times(h, weight).plusRow(bias);
    }
}
