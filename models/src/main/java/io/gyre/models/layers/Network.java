package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * A stack of convolutions, as PyTorch Geometric's GCN, GraphSAGE and GIN models are. Every layer but the last is
 * h' = dropout(activation(norm(convolution(h)))), plus h with residuals, from the second layer on.
 */
public final class Network {
    private final Model model;
    private final Parameters parameters = new Parameters();
    private final List<Convolution> convolutions = new ArrayList<>();
    private final List<UnaryOperator<Tensor>> norms = new ArrayList<>();

    public Network(Model model, int features, int classes) {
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
                    });
            if (!last) {
                norms.add(LayerNorm.optional(model.layerNorm(), parameters.under("norms." + layer), outputs));
            }
        }
    }

    public List<Parameter> parameters() {
        return parameters.all();
    }

    public List<Parameter> learned() {
        return parameters().stream().filter(Parameter::learned).toList();
    }

    /** The last layer's input. */
    public Tensor embeddings(Block block, Tensor features, IntFunction<Dropout> dropoutOfLayer) {
        Tensor h = features;
        for (int layer = 0; layer < norms.size(); layer++) {
            Tensor normalized = norms.get(layer).apply(convolutions.get(layer).forward(block, h));
            Tensor next = model.activation().apply(normalized).dropout(dropoutOfLayer.apply(layer));
            h = model.residual() && layer > 0 ? h.plus(next) : next;
        }
        return h;
    }

    public Tensor logits(Block block, Tensor features, IntFunction<Dropout> dropoutOfLayer) {
        return convolutions.getLast().forward(block, embeddings(block, features, dropoutOfLayer));
    }
}
