package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Splits the sum of each row of an {@link Sspmm} into shares of about 512 edges at most. So a hub neither holds up a
 * thread, nor gathers the rounding of thousands of atomic additions.
 *
 * @param first for each row, its first share; and then their number
 * @param owners for each share, its row
 */
record Shares(Buffer first, Buffer owners) {
    private static final int EDGES = 512;

    /** Rows that change from run to run have one share each. */
    static Shares of(SparseMatrix a, Planner planner) {
        return planner.once(a.offsets(), Shares.class, () -> {
            int[] offsets = a.isConstant() ? a.offsets().constantInts() : new int[a.rows() + 1];
            int[] first = new int[a.rows() + 1];
            for (int row = 0; row < a.rows(); row++) {
                first[row + 1] = first[row] + Math.max(1, Math.ceilDiv(offsets[row + 1] - offsets[row], EDGES));
            }
            int[] owners = new int[first[a.rows()]];
            for (int row = 0; row < a.rows(); row++) {
                Arrays.fill(owners, first[row], first[row + 1], row);
            }
            return new Shares(Buffer.constant(first), Buffer.constant(owners));
        });
    }

    Buffer newSums(Pattern pattern) {
        return Buffer.scratch(Element.FLOAT, (long) owners.length() * pattern.k());
    }

    /** Adds up each row's shares and its diagonal entry, and scales the row. */
    Task finishing(Sspmm product, Buffer sums) {
        SparseMatrix a = product.a();
        Pattern pattern = product.pattern();
        return Task.loop(
                Shares.class,
                "finish",
                pattern.slots(),
                first,
                sums,
                a.diagonal(),
                a.rowScale(),
                a.columnScale(),
                product.x(),
                pattern.columns(),
                product.values(),
                pattern.width(),
                pattern.k(),
                a.diagonal().isPresent(),
                a.rowScale().isPresent(),
                a.columnScale().isPresent());
    }

    static void finish(
            int first,
            int count,
            int[] shares,
            float[] sums,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            int[] columns,
            float[] values,
            int width,
            int k,
            boolean hasDiagonal,
            boolean scalesRows,
            boolean scalesColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / k;
            int slot = (first + t) % k;
            double total = 0;
            if (hasDiagonal) {
                total = (double) diagonal[row]
                        * x[row * width + Pattern.column(columns, row, slot, width, k)]
                        * (scalesColumns ? columnScale[row] : 1f);
            }
            int end = shares[row + 1];
            for (int share = shares[row]; share < end; share++) {
                total += sums[share * k + slot];
            }
            values[first + t] = (float) (scalesRows ? total * rowScale[row] : total);
        }
    }
}
