package io.gyre.kernels.block;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.RowSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** A thread takes whole rows, each as one {@link RowSum}. */
public final class VectorAggregate extends HostVariant<Aggregate> {
    public VectorAggregate() {
        super(Aggregate.class, "vector");
    }

    @Override
    public List<Task> tasks(Aggregate aggregate, Planner planner) {
        SparseMatrix a = aggregate.a();
        return List.of(Task.loop(
                VectorAggregate.class,
                "multiply",
                a.rows(),
                a.between(
                        List.of(),
                        aggregate.x(),
                        aggregate.picks(),
                        aggregate.y(),
                        aggregate.width(),
                        aggregate.picks().isPresent(),
                        aggregate.joined(),
                        SparseMatrix.Parts.of(a))));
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
            int[] picks,
            float[] y,
            int width,
            boolean picked,
            boolean joined,
            SparseMatrix.Parts parts) {
        RowSum.Edges edges = new RowSum.Edges(sources, weights, columnScale, parts, picks, picked);
        RowSum sum = new RowSum(x, width);
        for (int row = first; row < first + count; row++) {
            int at = (joined ? 2 * row + 1 : row) * width;
            int ownRow = picked ? picks[row] : row;
            float scale = parts.scalesRows() ? rowScale[row] : 1f;
            if (joined && ownRow >= 0) {
                System.arraycopy(x, ownRow * width, y, at - width, width);
            } else if (joined) {
                Arrays.fill(y, at - width, at, 0f);
            }
            if (ownRow >= 0 && parts.hasDiagonal()) {
                sum.add(ownRow * width, scale * diagonal[row] * (parts.scalesColumns() ? columnScale[row] : 1f));
            }
            sum.add(edges, offsets[row], offsets[row + 1], scale);
            sum.moveTo(y, at);
        }
    }
}
