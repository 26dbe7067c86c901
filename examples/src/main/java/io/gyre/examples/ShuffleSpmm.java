package io.gyre.examples;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;

/** A warp kernel: a warp takes 32 columns of one row. Each lane fetches one edge, and shuffles share it out. */
public final class ShuffleSpmm implements Variant<Spmm> {
    @Override
    public String name() {
        return "shuffle";
    }

    @Override
    public Class<Spmm> operation() {
        return Spmm.class;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of(Device.Feature.WARP_KERNELS);
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return spmm.aroundEdgeSum(ShuffleSpmm::task);
    }

    private static Task task(Spmm spmm) {
        SparseMatrix a = spmm.a();
        int slices = Math.ceilDiv(spmm.width(), Warp.SIZE);
        return Task.warps(
                ShuffleSpmm.class,
                "sum",
                (long) a.rows() * slices,
                Warp.SIZE,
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
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] x,
            float[] y,
            int rows,
            int width,
            boolean weighted) {
        int row = Grid.block() % rows;
        int wanted = Grid.block() / rows * Warp.SIZE + Grid.thread();
        // Every lane must take part in every shuffle, so those past the last column repeat it.
        int column = Math.min(wanted, width - 1);
        int end = offsets[row + 1];
        double total = 0;
        for (int first = offsets[row]; first < end; first += Warp.SIZE) {
            int count = Math.min(Warp.SIZE, end - first);
            int edge = first + Math.min(Grid.thread(), count - 1);
            int source = sources[edge];
            float weight = weighted ? weights[edge] : 1f;
            for (int i = 0; i < count; i++) {
                total += Warp.shuffle(weight, i) * x[Warp.shuffle(source, i) * width + column];
            }
        }
        if (wanted < width) {
            y[row * width + column] = (float) total;
        }
    }
}
