package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import java.util.List;

/** GraphSAGE (Hamilton et al. 2017): h'(v) = W_self h(v) + W_neighbor mean{h(u) : u -> v} + b. */
final class SageConv implements Convolution {
    private final Linear neighbor;
    private final Linear self;

    SageConv(Parameters parameters, int inputs, int outputs) {
        neighbor = new Linear(parameters.under("lin_l"), inputs, outputs, true);
        self = new Linear(parameters.under("lin_r"), inputs, outputs, false);
    }

    @Override
    public Tensor forward(Block block, Tensor h, Multiplier by) {
        return self.apply(block.targets(h), by).plus(neighbor.apply(block.mean(h), by));
    }

    @Override
    public List<Tensor> inputWeights() {
        return List.of(neighbor.weight(), self.weight());
    }
}
