package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The models of MaxK-GNN (Peng et al. 2024): a linear map, blocks, and a linear map to the classes. The activation s comes
 * right before each aggregation.
 *
 * <ul>
 * <li>SAGE: u = dropout(s(h)), and h' = LayerNorm(u W_self + mean(u) W_neighbor + b)
 * <li>GCN: u = dropout(s(h W + b)), and h' = LayerNorm(D^-1/2 A D^-1/2 u + b')
 * <li>GIN: u as for GCN, and h' = LayerNorm((1 + epsilon) u + sum(u)), where epsilon is learned
 * </ul>
 */
final class MaxkBlocks implements Body {
    private record Layer(
            UnaryOperator<Tensor> before, BiFunction<Block, Tensor, Tensor> aggregate, UnaryOperator<Tensor> norm) {}

    private final Model model;
    private final Linear first;
    private final List<Layer> layers = new ArrayList<>();
    private final Linear last;

    MaxkBlocks(Model model, Parameters parameters, int features, int classes) {
        this.model = model;
        int width = model.hidden();
        first = Linear.xavier(parameters.under("lin_in"), features, width, true);
        for (int layer = 0; layer < model.layers(); layer++) {
            Parameters own = parameters.under("blocks." + layer);
            layers.add(new Layer(before(own), aggregation(own), LayerNorm.optional(true, own.under("norm"), width)));
        }
        last = Linear.xavier(parameters.under("lin_out"), width, classes, true);
    }

    private UnaryOperator<Tensor> before(Parameters own) {
        if (model.kind() == Model.Kind.SAGE) {
            return UnaryOperator.identity();
        }
        Linear linear = Linear.xavier(own.under("lin"), model.hidden(), model.hidden(), true);
        return h -> linear.apply(h, Tensor::times);
    }

    private BiFunction<Block, Tensor, Tensor> aggregation(Parameters own) {
        int width = model.hidden();
        boolean looped = model.form() == Model.Form.LOOPED_BLOCKS;
        return switch (model.kind()) {
            case SAGE -> {
                Linear neighbor = Linear.xavier(own.under("lin_l"), width, width, true);
                Linear self = Linear.xavier(own.under("lin_r"), width, width, false);
                yield (block, u) -> self.apply(block.targets(u), Tensor::times)
                        .plus(neighbor.apply(block.mean(u, looped), Tensor::times));
            }
            case GCN -> {
                Tensor bias = own.row("bias", width, 0, 0);
                yield (block, u) -> block.normalizedSum(u, looped).cheapest().plusRow(bias);
            }
            case GAT -> throw new IllegalArgumentException("the blocks have no attention");
            case GIN -> {
                Tensor ones = Tensor.of(Buffer.ones(width), 1, width);
                Tensor factor = own.row("eps", 1, 0, 0).times(ones).plus(ones);
                yield (block, u) -> block.targets(u)
                        .timesRow(factor)
                        .plus(block.sum(u, looped).cheapest());
            }
        };
    }

    @Override
    public int stages() {
        return layers.size() + 1;
    }

    @Override
    public Tensor apply(int stage, Block block, Tensor h, Arithmetic arithmetic, Dropout dropout) {
        if (stage == layers.size()) {
            return last.apply(block.targets(h), Tensor::times);
        }
        Layer layer = layers.get(stage);
        Tensor u = model.activation()
                .apply(layer.before.apply(stage == 0 ? mapped(h) : h))
                .dropout(dropout);
        return layer.norm.apply(layer.aggregate.apply(block, u));
    }

    @Override
    public List<Tensor> inputWeights() {
        return List.of(first.weight());
    }

    private Tensor mapped(Tensor features) {
        Tensor h = first.apply(features, Tensor::times);
        return model.kind() == Model.Kind.SAGE ? h : h.relu();
    }
}
