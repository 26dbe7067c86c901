package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import java.util.function.UnaryOperator;

/** LayerNorm (Ba et al. 2016), over each node's own row: (h - mean) / sqrt(variance + 1e-5) * gain + b. */
final class LayerNorm {
    private LayerNorm() {}

    /** The layer, or nothing if it is not {@code wanted}. */
    static UnaryOperator<Tensor> optional(boolean wanted, Parameters parameters, int width) {
        if (!wanted) {
            return UnaryOperator.identity();
        }
        Tensor gain = parameters.row("weight", width, 1, 0);
        Tensor bias = parameters.row("bias", width, 0, 0);
        return h -> h.standardized().timesRow(gain).plusRow(bias);
    }
}
