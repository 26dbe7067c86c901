package io.gyre.examples;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** A {@code @Parallel} variant: an item is two columns of one row, so that each edge is fetched half as often. */
public final class PairSpmm implements Variant<Spmm> {
    @Override
    public String name() {
        return "pairs";
    }

    @Override
    public Class<Spmm> operation() {
        return Spmm.class;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of();
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return spmm.aroundEdgeSum(PairSpmm::task);
    }

    private static Task task(Spmm spmm) {
        SparseMatrix a = spmm.a();
        int pairs = Math.ceilDiv(spmm.width(), 2);
        return Task.loop(
                PairSpmm.class,
                "sum",
                (long) a.rows() * pairs,
                a.offsets(),
                a.sources(),
                a.weights(),
                spmm.x(),
                spmm.y(),
                spmm.width(),
                pairs,
                a.weights().isPresent());
    }

    static void sum(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] x,
            float[] y,
            int width,
            int pairs,
            boolean weighted) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / pairs;
            int left = (first + t) % pairs;
            int right = Math.min(left + pairs, width - 1);
            double leftSum = 0;
            double rightSum = 0;
            for (int e = offsets[row]; e < offsets[row + 1]; e++) {
                float weight = weighted ? weights[e] : 1f;
                leftSum += weight * x[sources[e] * width + left];
                rightSum += weight * x[sources[e] * width + right];
            }
            y[row * width + left] = (float) leftSum;
            if (left + pairs < width) {
                y[row * width + right] = (float) rightSum;
            }
        }
    }
}
