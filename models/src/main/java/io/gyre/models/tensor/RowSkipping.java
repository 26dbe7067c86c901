package io.gyre.models.tensor;

import io.gyre.kernels.maxk.Pattern;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Rewrites an expression so that it computes only some of its rows. The choice of rows moves down through whatever works
 * row by row and serves nothing else, and ends in an aggregation, which then reads only those rows' edges.
 */
final class RowSkipping {
    /** Picking the rows of a product's input costs passes over them, which pays only if they are fewer than this share. */
    private static final double FEW = 0.3;

    private final int[] picks;
    private final SparseOperator picking;
    private final Map<Tensor, Integer> uses = new HashMap<>();

    private RowSkipping(Tensor result, int[] picks) {
        this.picks = picks;
        picking = SparseOperator.identity(result.rows()).rows(picks);
        count(result);
    }

    static Tensor of(Tensor result, int[] picks) {
        return new RowSkipping(result, picks).rowsOf(result);
    }

    private void count(Tensor tensor) {
        if (uses.merge(tensor, 1, Integer::sum) == 1) {
            tensor.inputs().forEach(this::count);
        }
    }

    private Tensor rowsOf(Tensor tensor) {
        return skipping(tensor).orElseGet(() -> picking.apply(tensor));
    }

    /** The rows, if they can be had without computing all. */
    private Optional<Tensor> skipping(Tensor tensor) {
        if (tensor.isConstant() || uses.getOrDefault(tensor, 0) > 1) {
            return Optional.empty();
        }
        return switch (tensor.node()) {
            case Products.Sparse(SparseOperator operator) ->
                Optional.of(operator.rows(picks).apply(tensor.input(0)));
            case Kept.Aggregating(SparseOperator operator, Pattern pattern) ->
                Optional.of(Kept.aggregate(operator.rows(picks), pattern, tensor.input(0)));
            case Products.Matrix _ ->
                skipping(tensor.input(0))
                        .or(() -> picks.length < FEW * tensor.rows()
                                ? Optional.of(picking.apply(tensor.input(0)))
                                : Optional.empty())
                        .map(rows -> Products.Matrix.of(rows, false, tensor.input(1), false));
            case Stages stages
            when !stages.changes() -> {
                Tensor[] inputs = tensor.inputs().toArray(Tensor[]::new);
                for (int i = 0; i < (stages.adds() ? 2 : 1); i++) {
                    inputs[i] = rowsOf(inputs[i]);
                }
                yield Optional.of(Tensor.derived(picks.length, tensor.columns(), stages, inputs));
            }
            case null, default -> Optional.empty();
        };
    }
}
