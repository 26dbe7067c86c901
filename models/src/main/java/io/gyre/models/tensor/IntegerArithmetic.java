package io.gyre.models.tensor;

import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.kernels.quantize.Coding;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Quantized inference: every product is an exact integer one, whose epilogue packs the operand of the next. A layer is
 * T = Qrow(H) Qcol(W), U = Qcol(S T) and Z = R A U + b, where R and S are the aggregation's row and column scales.
 */
public final class IntegerArithmetic implements Arithmetic {
    private final int bits;
    private final PackedWeights weights;
    private final boolean measuring;
    private final Tensor input;
    private final Map<Tensor, Packed> packed = new HashMap<>();
    private final Map<Tensor, Tensor> measured = new LinkedHashMap<>();

    /**
     * Starts a pass.
     *
     * @param measuring whether to find the units of each U, for which its T is computed twice, or to use the stored ones
     */
    public IntegerArithmetic(Codes features, PackedWeights weights, boolean measuring) {
        this.weights = weights;
        this.measuring = measuring;
        bits = features.coding().bits();
        // It only stands for the codes: no task touches this buffer, so it gets no memory.
        input = Tensor.of(
                Buffer.scratch(Element.FLOAT, (long) features.rows() * features.columns()),
                features.rows(),
                features.columns());
        packed.put(input, Packed.stored(features));
    }

    @Override
    public Tensor input() {
        return input;
    }

    @Override
    public Tensor times(Tensor h, Tensor matrix, Tensor units) {
        if (!(h.node() instanceof Products.Sparse(SparseOperator operator))) {
            return BitProduct.of(rows(h), weights.of(matrix), Buffer.NO_FLOATS).reals();
        }
        SparseOperator.Counts counts = operator.counts();
        BitAdjacency a = counts.adjacency();
        BitProduct product = BitProduct.of(rows(h.input(0)), weights.of(matrix), counts.columnScale());
        Tensor reals = product.reals();
        Packed u = product.packedByColumns(
                Packed.Form.scratch(
                        reals, Coding.symmetric(bits), false, a.tiles().isPresent(), a.hasScatteredEdges()),
                measuring ? measured.computeIfAbsent(units, _ -> Rounded.columnUnits(reals, bits)) : units);
        return BitProduct.of(a, u, counts.rowScale()).reals();
    }

    @Override
    public Tensor finish(Tensor result) {
        return BitProduct.behind(result).map(BitProduct::reals).orElse(result);
    }

    /** Stores the units that the pass measures, for passes that do not. */
    public void keepUnits(Trace trace) {
        measured.forEach((stored, found) -> trace.add(Pointwise.copy(trace.compute(found), trace.compute(stored))));
    }

    private Packed rows(Tensor h) {
        return packed.computeIfAbsent(h, _ -> {
            Packed.Form form = Packed.Form.scratch(h, Rounded.codingOf(h, bits), true, true, false);
            return BitProduct.behind(h)
                    .map(product -> product.packedByRows(form))
                    .orElseGet(() -> Packed.rowsOf(h, form));
        });
    }
}
