package io.gyre.kernels.maxk;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Task;
import java.util.List;

/** A thread takes whole rows, and adds each edge's values into a row of doubles. */
public final class RowSpgemm extends HostVariant<Spgemm> {
    public RowSpgemm() {
        super(Spgemm.class, "rows");
    }

    @Override
    public List<Task> tasks(Spgemm product, Planner planner) {
        SparseMatrix a = product.a();
        Pattern pattern = product.pattern();
        return List.of(Task.loop(
                RowSpgemm.class,
                "multiply",
                a.rows(),
                a.between(
                        List.of(),
                        product.values(),
                        pattern.columns(),
                        product.y(),
                        pattern.width(),
                        pattern.k(),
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
            float[] values,
            int[] columns,
            float[] y,
            int width,
            int k,
            SparseMatrix.Parts parts) {
        double[] sums = new double[width];
        int rowWords = Pattern.rowWords(width, k);
        int wordShift = Integer.numberOfTrailingZeros(Pattern.perWord(width));
        for (int row = first; row < first + count; row++) {
            int end = offsets[row + 1];
            for (int edge = offsets[row]; edge < end + (parts.hasDiagonal() ? 1 : 0); edge++) {
                int source = edge < end ? sources[edge] : row;
                double factor = edge == end ? diagonal[row] : parts.weighted() ? weights[edge] : 1;
                factor *= parts.scalesColumns() ? columnScale[source] : 1;
                for (int slot = 0; slot < k; slot++) {
                    int word = columns[source * rowWords + (slot >> wordShift)];
                    sums[Pattern.field(word, slot, width)] += factor * values[source * k + slot];
                }
            }
            double scale = parts.scalesRows() ? rowScale[row] : 1;
            for (int column = 0; column < width; column++) {
                y[row * width + column] = (float) (scale * sums[column]);
                sums[column] = 0;
            }
        }
    }
}
