package io.gyre.kernels.spmm;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.Precision;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = a x, where x and y are {@code width} wide. The backward direction is the same with a's transpose. */
public record Spmm(SparseMatrix a, Buffer x, int width, Buffer y) implements Operation {
    public Spmm {
        x.require("x", Element.FLOAT, (long) a.columns() * width);
        y.require("y", Element.FLOAT, (long) a.rows() * width);
    }

    static void multiply(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] y,
            int width,
            boolean weighted,
            boolean hasDiagonal,
            boolean scalesRows,
            boolean scalesColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / width;
            int column = (first + t) % width;
            double total = 0;
            if (hasDiagonal) {
                total = (double) diagonal[row] * x[first + t] * (scalesColumns ? columnScale[row] : 1f);
            }
            int end = offsets[row + 1];
            for (int e = offsets[row]; e < end; e++) {
                int source = sources[e];
                double term = x[source * width + column];
                if (weighted) {
                    term *= weights[e];
                }
                if (scalesColumns) {
                    term *= columnScale[source];
                }
                total += term;
            }
            y[first + t] = (float) (scalesRows ? total * rowScale[row] : total);
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Spmm.class, "multiply", (long) a.rows() * width, arguments());
    }

    /**
     * The tasks for a variant whose kernel knows only edges and their weights. {@code edgeSum} is given a product without
     * scales or a diagonal; if this one has any, they become passes before and after.
     */
    public List<Task> aroundEdgeSum(Function<Spmm, Task> edgeSum) {
        return Scaling.around(this, edgeSum);
    }

    /** The operands in the definition's order, for a variant whose kernel takes the same. */
    public Object[] arguments() {
        return a.between(
                List.of(),
                x,
                y,
                width,
                a.weights().isPresent(),
                a.diagonal().isPresent(),
                a.rowScale().isPresent(),
                a.columnScale().isPresent());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, width));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }

    @Override
    public double tolerance(Precision precision) {
        return (precision == Precision.HALF ? precision : Precision.FP32).tolerance();
    }
}
