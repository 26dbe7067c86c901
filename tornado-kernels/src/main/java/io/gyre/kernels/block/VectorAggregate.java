package io.gyre.kernels.block;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** A thread takes whole rows, and adds each edge's row a vector at a time. */
public final class VectorAggregate extends HostVariant<Aggregate> {
    /** After so many edges, the sums move into doubles. */
    private static final int RUN = 64;

    public VectorAggregate() {
        super(Aggregate.class, "vector");
    }

    @Override
    public List<Task> tasks(Aggregate aggregate, Planner planner) {
        SparseMatrix a = aggregate.a();
        return List.of(Task.loop(
                Loops.class,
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

    static final class Loops {
        private Loops() {}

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
            double[] totals = new double[width];
            for (int row = first; row < first + count; row++) {
                int at = (joined ? 2 * row + 1 : row) * width;
                int ownRow = picked ? picks[row] : row;
                float scale = parts.scalesRows() ? rowScale[row] : 1f;
                Arrays.fill(y, joined ? at - width : at, at + width, 0f);
                if (ownRow >= 0 && joined) {
                    System.arraycopy(x, ownRow * width, y, at - width, width);
                }
                if (ownRow >= 0 && parts.hasDiagonal()) {
                    add(
                            x,
                            ownRow * width,
                            scale * diagonal[row] * (parts.scalesColumns() ? columnScale[row] : 1f),
                            y,
                            at,
                            width);
                }
                for (int edge = offsets[row]; edge < offsets[row + 1]; edge++) {
                    int source = sources[edge];
                    float factor = scale
                            * (parts.weighted() ? weights[edge] : 1f)
                            * (parts.scalesColumns() ? columnScale[source] : 1f);
                    add(x, (picked ? picks[source] : source) * width, factor, y, at, width);
                    for (int i = 0; (edge - offsets[row]) % RUN == RUN - 1 && i < width; i++) {
                        totals[i] += y[at + i];
                        y[at + i] = 0f;
                    }
                }
                for (int i = 0; offsets[row + 1] - offsets[row] >= RUN && i < width; i++) {
                    y[at + i] += (float) totals[i];
                    totals[i] = 0;
                }
            }
        }

        private static void add(float[] x, int from, float factor, float[] y, int at, int width) {
            int column = 0;
            for (; column + Lanes.COUNT <= width; column += Lanes.COUNT) {
                Lanes.addTo(y, at + column, Lanes.load(x, from + column).mul(factor));
            }
            for (; column < width; column++) {
                y[at + column] += x[from + column] * factor;
            }
        }
    }
}
