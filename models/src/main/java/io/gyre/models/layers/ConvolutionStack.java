package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A stack of convolutions, as PyTorch Geometric's models are. Every layer but the last is
 * h' = dropout(activation(norm(convolution(h)))), plus h with residuals, from the second layer on.
 */
final class ConvolutionStack implements Body {
    private final Model model;
    private final List<Convolution> convolutions = new ArrayList<>();
    private final List<UnaryOperator<Tensor>> norms = new ArrayList<>();
    private final List<Tensor> units = new ArrayList<>();

    ConvolutionStack(Model model, Parameters parameters, int features, int classes) {
        this.model = model;
        for (int layer = 0; layer < model.layers(); layer++) {
            boolean last = layer == model.layers() - 1;
            int inputs = layer == 0 ? features : model.hidden();
            int outputs = last ? classes : model.hidden();
            Parameters own = parameters.under("convs." + layer);
            convolutions.add(
                    switch (model.kind()) {
                        case GCN -> new GcnConv(own, inputs, outputs);
                        case SAGE -> new SageConv(own, inputs, outputs);
                        case GIN -> new GinConv(own, inputs, outputs, model);
                        case GAT -> new GatConv(own, inputs, outputs, last ? 1 : model.heads());
                    });
            units.add(model.isQuantized() ? own.measured("units", outputs) : Tensor.of(Buffer.NO_FLOATS, 0, 0));
            if (!last) {
                norms.add(LayerNorm.optional(model.layerNorm(), parameters.under("norms." + layer), outputs));
            }
        }
    }

    @Override
    public int stages() {
        return model.layers();
    }

    @Override
    public Tensor apply(int layer, Block block, Tensor h, Arithmetic arithmetic, Dropout dropout) {
        Tensor convolved = convolutions
                .get(layer)
                .forward(block, h, (x, weights) -> arithmetic.times(x, weights, units.get(layer)));
        if (layer == norms.size()) {
            return convolved;
        }
        Tensor next =
                model.activation().apply(norms.get(layer).apply(convolved)).dropout(dropout);
        return model.residual() && layer > 0 ? block.targets(h).plus(next) : next;
    }

    @Override
    public List<Tensor> inputWeights() {
        return convolutions.getFirst().inputWeights();
    }
}
