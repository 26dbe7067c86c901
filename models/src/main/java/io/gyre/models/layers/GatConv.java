package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import java.util.List;

/**
 * GAT (Velickovic et al. 2018). With z = h W, each head gives the sum of a(u, v) z(u) over v itself and the edges u -> v,
 * where a is the softmax of LeakyReLU(a_source . z(u) + a_target . z(v)). The heads lie side by side, and b is added.
 */
final class GatConv implements Convolution {
    private final int heads;
    private final Tensor weight;
    private final Tensor source;
    private final Tensor target;
    private final Tensor bias;

    GatConv(Parameters parameters, int inputs, int outputs, int heads) {
        this.heads = heads;
        weight = parameters.matrix("lin.weight", inputs, outputs, Linear.xavierSpread(inputs, outputs));
        source = parameters.heads("att_src", heads, outputs);
        target = parameters.heads("att_dst", heads, outputs);
        bias = parameters.row("bias", outputs, 0, 0);
    }

    @Override
    public Tensor forward(Block block, Tensor h, Multiplier by) {
        Tensor z = by.times(h, weight);
        return block.attend(z, z.headDots(source, heads), block.targets(z).headDots(target, heads))
                .plusRow(bias);
    }

    @Override
    public List<Tensor> inputWeights() {
        return List.of(weight);
    }
}
