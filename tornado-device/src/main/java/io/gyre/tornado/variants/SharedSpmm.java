package io.gyre.tornado.variants;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * A group owns 64 columns of one row, a column for each thread. Together they stage 64 of the row's edges in local
 * memory, with their weights, so that each edge is fetched once for all columns.
 */
public final class SharedSpmm implements Variant<Spmm> {
    private static final int THREADS = 64;

    @Override
    public String name() {
        return "shared";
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
        SparseMatrix a = spmm.a();
        long groups = (long) a.rows() * Math.ceilDiv(spmm.width(), THREADS);
        return List.of(Task.groups(SharedSpmm.class, "multiply", groups, THREADS, spmm.arguments()));
    }

    static void multiply(
            KernelContext context,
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
        int[] starts = context.allocateIntLocalArray(THREADS);
        float[] factors = context.allocateFloatLocalArray(THREADS);
        int thread = context.localIdx;
        int slices = (width + THREADS - 1) / THREADS;
        int row = context.groupIdx / slices;
        int wanted = context.groupIdx % slices * THREADS + thread;
        // Threads past the last column help with the staging, repeat that column, and store nothing.
        int column = Math.min(wanted, width - 1);
        double total = 0;
        if (hasDiagonal) {
            total = (double) diagonal[row] * x[row * width + column] * (scalesColumns ? columnScale[row] : 1f);
        }
        int end = offsets[row + 1];
        for (int first = offsets[row]; first < end; first += THREADS) {
            int count = Math.min(THREADS, end - first);
            int edge = first + Math.min(thread, count - 1);
            int source = sources[edge];
            starts[thread] = source * width;
            factors[thread] = (weighted ? weights[edge] : 1f) * (scalesColumns ? columnScale[source] : 1f);
            context.localBarrier();
            float sum = 0f;
            for (int i = 0; i < count; i++) {
                sum += factors[i] * x[starts[i] + column];
            }
            total += sum;
            context.localBarrier();
        }
        if (wanted < width) {
            y[row * width + column] = (float) (scalesRows ? total * rowScale[row] : total);
        }
    }
}
