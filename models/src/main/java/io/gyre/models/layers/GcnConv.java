package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import java.util.List;

/** GCN (Kipf and Welling 2017): h' = D^-1/2 (A + I) D^-1/2 h W + b. */
final class GcnConv implements Convolution {
    private final Tensor weight;
    private final Tensor bias;

    GcnConv(Parameters parameters, int inputs, int outputs) {
        weight = parameters.matrix("lin.weight", inputs, outputs, Linear.xavierSpread(inputs, outputs));
        bias = parameters.row("bias", outputs, 0, 0);
    }

    @Override
    public Tensor forward(Block block, Tensor h, Multiplier by) {
        return by.times(block.normalizedSum(h), weight).plusRow(bias);
    }

    @Override
    public List<Tensor> inputWeights() {
        return List.of(weight);
    }
}
