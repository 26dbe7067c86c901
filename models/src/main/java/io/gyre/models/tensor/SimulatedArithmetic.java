package io.gyre.models.tensor;

import io.gyre.kernels.quantize.ColumnNorms;

/**
 * Quantization-aware training: float products of values that are rounded as {@link IntegerArithmetic} rounds them.
 * Units are measured afresh on every pass.
 *
 * @param input features that are rounded already
 */
public record SimulatedArithmetic(Tensor input, int bits) implements Arithmetic {
    @Override
    public Tensor times(Tensor h, Tensor weights, Tensor units) {
        if (h.node() instanceof Products.Sparse(SparseOperator operator)) {
            Tensor scaled = operator.scaleSources(times(h.input(0), weights, units));
            return operator.afterScaling().apply(Rounded.byColumns(scaled, bits));
        }
        if (h.node() instanceof BlockMatrix.Aggregating aggregating) {
            BlockMatrix matrix = aggregating.matrix();
            Tensor scaled = matrix.scaleSources(times(h.input(0), weights, units));
            return matrix.afterScaling()
                    .apply(Rounded.byColumns(
                            scaled, matrix.withoutPadding(scaled, !ColumnNorms.spansColumn(bits)), bits));
        }
        return (h.equals(input) ? h : Rounded.byRows(h, bits)).times(Rounded.byColumns(weights, bits));
    }
}
