package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * y = a times some rows of x: column k of a stands for row {@code picks[k]}, or for row k if there are no picks. A pick of
 * -1 is a row of zeros, to which no edge may lead.
 *
 * @param longest no row of a has more entries
 * @param joined whether each row of y starts with the target's own row of x, and is twice as wide
 */
public record Aggregate(SparseMatrix a, int longest, Buffer x, Buffer picks, int width, boolean joined, Buffer y)
        implements Operation {
    public Aggregate {
        x.require("x", Element.FLOAT, picks.isPresent() ? width : (long) a.columns() * width);
        picks.require("picks", Element.INT, picks.isPresent() ? a.columns() : 0);
        y.require("y", Element.FLOAT, (joined ? 2L : 1L) * a.rows() * width);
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
            boolean weighted,
            boolean hasDiagonal,
            boolean scalesRows,
            boolean scalesColumns,
            boolean picked,
            boolean joined) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / width;
            int column = (first + t) % width;
            int ownRow = picked ? picks[row] : row;
            float own = ownRow < 0 ? 0f : x[ownRow * width + column];
            double total = hasDiagonal ? (double) diagonal[row] * own * (scalesColumns ? columnScale[row] : 1f) : 0;
            int end = offsets[row + 1];
            for (int edge = offsets[row]; edge < end; edge++) {
                int source = sources[edge];
                total += (double) x[(picked ? picks[source] : source) * width + column]
                        * (weighted ? weights[edge] : 1f)
                        * (scalesColumns ? columnScale[source] : 1f);
            }
            if (joined) {
                y[row * width + first + t] = own;
            }
            y[(joined ? (row + 1) * width : 0) + first + t] = (float) (scalesRows ? total * rowScale[row] : total);
        }
    }

    @Override
    public Task.Loop definition() {
        SparseMatrix.Parts parts = SparseMatrix.Parts.of(a);
        return Task.loop(
                Aggregate.class,
                "multiply",
                (long) a.rows() * width,
                a.between(
                        List.of(),
                        x,
                        picks,
                        y,
                        width,
                        parts.weighted(),
                        parts.hasDiagonal(),
                        parts.scalesRows(),
                        parts.scalesColumns(),
                        picks.isPresent(),
                        joined));
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, width));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
