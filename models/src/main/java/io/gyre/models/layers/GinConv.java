package io.gyre.models.layers;

import io.gyre.models.Activation;
import io.gyre.models.Model;
import io.gyre.models.tensor.Tensor;
import java.util.List;
import java.util.function.UnaryOperator;

/** GIN (Xu et al. 2019), with epsilon fixed at 0: h'(v) = MLP(h(v) + sum{h(u) : u -> v}), for a two-layer MLP. */
final class GinConv implements Convolution {
    private final Linear first;
    private final UnaryOperator<Tensor> norm;
    private final Activation activation;
    private final Linear second;

    GinConv(Parameters parameters, int inputs, int outputs, Model model) {
        activation = model.activation();
        parameters.zero("eps");
        first = new Linear(parameters.under("nn.lins.0"), inputs, outputs, true);
        norm = LayerNorm.optional(model.layerNorm(), parameters.under("nn.norms.0"), outputs);
        second = new Linear(parameters.under("nn.lins.1"), outputs, outputs, true);
    }

    @Override
    public Tensor forward(Block block, Tensor h, Multiplier by) {
        return second.apply(activation.apply(norm.apply(first.apply(block.sumWithSelf(h), by))), by);
    }

    @Override
    public List<Tensor> inputWeights() {
        return List.of(first.weight());
    }
}
