package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/** y = a times the matrix that {@link Expand} makes of the values: the forward aggregation of top-k rows. */
public record Spgemm(SparseMatrix a, Buffer values, Pattern pattern, Buffer y) implements Operation.Fused {
    public Spgemm {
        if (pattern.rows() != a.columns()) {
            throw new IllegalArgumentException(
                    "a has " + a.columns() + " columns, and the pattern " + pattern.rows() + " rows");
        }
        values.require("values", Element.FLOAT, pattern.slots());
        y.require("y", Element.FLOAT, (long) a.rows() * pattern.width());
    }

    @Override
    public List<Task.Loop> definitions() {
        Buffer dense = Buffer.scratch(Element.FLOAT, (long) pattern.rows() * pattern.width());
        return List.of(
                new Expand(values, pattern, dense).definition(), new Spmm(a, dense, pattern.width(), y).definition());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, pattern.width()));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
