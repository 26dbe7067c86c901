package io.gyre.examples;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.KernelContext;

/** A {@code KernelContext} variant: a group takes 32 columns of one row, in four teams that each sum every fourth edge. */
public final class SplitSpmm implements Variant<Spmm> {
    @Override
    public String name() {
        return "split";
    }

    @Override
    public Class<Spmm> operation() {
        return Spmm.class;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of(Device.Feature.KERNEL_CONTEXT);
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return spmm.aroundEdgeSum(SplitSpmm::task);
    }

    private static Task task(Spmm spmm) {
        SparseMatrix a = spmm.a();
        long groups = (long) a.rows() * Math.ceilDiv(spmm.width(), 32);
        return Task.groups(
                SplitSpmm.class,
                "sum",
                groups,
                128,
                a.offsets(),
                a.sources(),
                a.weights(),
                spmm.x(),
                spmm.y(),
                a.rows(),
                spmm.width(),
                a.weights().isPresent());
    }

    static void sum(
            KernelContext context,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] x,
            float[] y,
            int rows,
            int width,
            boolean weighted) {
        float[] sums = context.allocateFloatLocalArray(128);
        int thread = context.localIdx;
        int row = context.groupIdx % rows;
        int slice = context.groupIdx / rows * 32;
        int column = Math.min(slice + thread % 32, width - 1);
        double total = 0;
        for (int e = offsets[row] + thread / 32; e < offsets[row + 1]; e += 4) {
            total += (weighted ? weights[e] : 1f) * x[sources[e] * width + column];
        }
        sums[thread] = (float) total;
        context.localBarrier();
        if (thread < Math.min(32, width - slice)) {
            y[row * width + column] = sums[thread] + sums[thread + 32] + sums[thread + 64] + sums[thread + 96];
        }
    }
}
