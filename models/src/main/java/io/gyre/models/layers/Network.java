package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A stack of convolutions, as PyTorch Geometric's GCN, GraphSAGE and GIN models are. Every layer but the last is
 * h' = dropout(activation(norm(convolution(h)))), plus h with residuals, from the second layer on.
 */
public final class Network {
    private final Model model;
    private final Parameters parameters = new Parameters();
    private final List<Convolution> convolutions = new ArrayList<>();
    private final List<UnaryOperator<Tensor>> norms = new ArrayList<>();
    private final List<Tensor> units = new ArrayList<>();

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
            units.add(model.isQuantized() ? own.measured("units", outputs) : Tensor.of(Buffer.NO_FLOATS, 0, 0));
            if (!last) {
                norms.add(LayerNorm.optional(model.layerNorm(), parameters.under("norms." + layer), outputs));
            }
        }
    }

    public List<Parameter> parameters() {
        return parameters.all();
    }

    public List<Parameter> learned() {
        return parameters().stream()
                .filter(parameter -> parameter.kind() == Parameter.Kind.LEARNED)
                .toList();
    }

    /** The values of all parameters that a program has, by name. */
    public Map<String, float[]> read(Program program) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        in(program).forEach(parameter -> weights.put(parameter.name(), program.readFloats(parameter.buffer())));
        return weights;
    }

    /** Gives a program those of the values that it has parameters for. */
    public void write(Program program, Map<String, float[]> weights) {
        in(program)
                .filter(parameter -> weights.containsKey(parameter.name()))
                .forEach(parameter ->
                        program.write(parameter.buffer(), Objects.requireNonNull(weights.get(parameter.name()))));
    }

    private Stream<Parameter> in(Program program) {
        return parameters().stream().filter(parameter -> program.uses(parameter.buffer()));
    }

    /** The last layer's input. */
    public Tensor embeddings(Block block, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        Tensor h = arithmetic.input();
        for (int layer = 0; layer < norms.size(); layer++) {
            Tensor normalized = norms.get(layer).apply(convolve(layer, block, h, arithmetic));
            Tensor next = model.activation().apply(normalized).dropout(dropoutOfLayer.apply(layer));
            h = model.residual() && layer > 0 ? h.plus(next) : next;
        }
        return h;
    }

    public Tensor logits(Block block, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        return arithmetic.finish(
                convolve(norms.size(), block, embeddings(block, arithmetic, dropoutOfLayer), arithmetic));
    }

    private Tensor convolve(int layer, Block block, Tensor h, Arithmetic arithmetic) {
        return convolutions
                .get(layer)
                .forward(block, h, (x, weights) -> arithmetic.times(x, weights, units.get(layer)));
    }
}
