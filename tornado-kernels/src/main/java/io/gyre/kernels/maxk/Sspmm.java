package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * The values that a times x has at the pattern's columns, without computing the others. With the transpose of
 * {@link Spgemm}'s matrix as a, it is that product's gradient.
 *
 * @param transpose a's, of which only the entries and their weights are used
 */
public record Sspmm(SparseMatrix a, SparseMatrix transpose, Buffer x, Pattern pattern, Buffer values)
        implements Operation.Fused {
    public Sspmm {
        if (pattern.rows() != a.rows() || transpose.rows() != a.columns()) {
            throw new IllegalArgumentException("the pattern or the transpose does not fit a");
        }
        x.require("x", Element.FLOAT, (long) a.columns() * pattern.width());
        values.require("values", Element.FLOAT, pattern.slots());
    }

    @Override
    public List<Task.Loop> definitions() {
        Buffer dense = Buffer.scratch(Element.FLOAT, (long) pattern.rows() * pattern.width());
        return List.of(
                new Spmm(a, x, pattern.width(), dense).definition(), new Pick(dense, pattern, values).definition());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(values, pattern.k()));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
