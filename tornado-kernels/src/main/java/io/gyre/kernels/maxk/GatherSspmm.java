package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.PreferredVariant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A thread sums one slot of one {@link Shares share}, so every run gives the same bits. Its reads are scattered over
 * the rows of x, and touch much of their sectors unless k is small.
 */
public final class GatherSspmm extends PreferredVariant<Sspmm> {
    public GatherSspmm() {
        super(Sspmm.class, "gather");
    }

    @Override
    public List<Task> tasks(Sspmm product, Planner planner) {
        SparseMatrix a = product.a();
        Pattern pattern = product.pattern();
        Shares shares = Shares.of(a, planner);
        Buffer sums = shares.newSums(pattern);
        return List.of(
                Task.loop(
                        GatherSspmm.class,
                        "sum",
                        sums.length(),
                        shares.first(),
                        shares.owners(),
                        a.offsets(),
                        a.sources(),
                        a.weights(),
                        a.columnScale(),
                        product.x(),
                        pattern.columns(),
                        sums,
                        pattern.width(),
                        pattern.k(),
                        a.weights().isPresent(),
                        a.columnScale().isPresent()),
                shares.finishing(product, sums));
    }

    static void sum(
            int first,
            int count,
            int[] shares,
            int[] owners,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] columnScale,
            float[] x,
            int[] columns,
            float[] sums,
            int width,
            int k,
            boolean weighted,
            boolean scalesColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            int share = (first + t) / k;
            int row = owners[share];
            int column = Pattern.column(columns, row, (first + t) % k, width, k);
            int length = (offsets[row + 1] - offsets[row]) / (shares[row + 1] - shares[row]) + 1;
            int start = offsets[row] + (share - shares[row]) * length;
            int end = Math.min(start + length, offsets[row + 1]);
            double total = 0;
            for (int edge = start; edge < end; edge++) {
                int source = sources[edge];
                total += x[source * width + column]
                        * (weighted ? weights[edge] : 1f)
                        * (scalesColumns ? columnScale[source] : 1f);
            }
            sums[first + t] = (float) total;
        }
    }
}
