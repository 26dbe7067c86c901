package io.gyre.kernels.block;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * The backward half of Memory-Aware aggregation. A warp holds a slice of one target's row in registers, and adds it
 * atomically to the row of each source, so the edges need no transpose.
 */
public final class AtomicDistribute extends WarpVariant<Distribute> {
    private static final int THREADS = 256;

    /** The columns of a lane. */
    private static final int RUNS = 2;

    /** The edges whose gates are read together. */
    private static final int BATCH = 5;

    public AtomicDistribute() {
        super(Distribute.class, "atomic");
    }

    @Override
    public int preference(Distribute distribute, Planner planner) {
        return 2;
    }

    @Override
    public boolean repeatable() {
        return false;
    }

    @Override
    public List<Task> tasks(Distribute distribute, Planner planner) {
        SparseMatrix a = distribute.a();
        int slices = Math.ceilDiv(distribute.width(), RUNS * Warp.SIZE);
        int own = Math.min(a.rows(), a.columns()) * distribute.width();
        int all = a.columns() * distribute.width();
        return List.of(
                Task.warps(
                        AtomicDistribute.class, "clear", Math.ceilDiv(all, 4 * THREADS), THREADS, distribute.y(), all),
                new Task.Loop(
                        new Distribute.OwnTerms(distribute, Buffer.NO_FLOATS)
                                .definition()
                                .kernel(),
                        own),
                Task.warps(
                        AtomicDistribute.class,
                        "scatter",
                        Math.ceilDiv((long) a.rows() * slices, THREADS / Warp.SIZE),
                        THREADS,
                        a.offsets(),
                        a.sources(),
                        a.weights(),
                        a.rowScale(),
                        a.columnScale(),
                        distribute.x(),
                        distribute.gate(),
                        distribute.y(),
                        distribute.gate().isPresent(),
                        distribute.scale(),
                        a.rows(),
                        distribute.width(),
                        slices,
                        SparseMatrix.Parts.of(a)));
    }

    static void clear(float[] y, int length) {
        int at = 4 * (Grid.block() * THREADS + Grid.thread());
        Runs.store(y, at, new float[4], length - at, length);
    }

    static void scatter(
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] gate,
            float[] y,
            boolean gated,
            float scale,
            int rows,
            int width,
            int slices,
            SparseMatrix.Parts parts) {
        int item = Grid.block() * (THREADS / Warp.SIZE) + (Grid.thread() >> 5);
        int row = item / slices;
        if (row >= rows) {
            return;
        }
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int column = item % slices * RUNS * Warp.SIZE + lane;
        float[] own = new float[RUNS];
        for (int i = 0; i < RUNS; i++) {
            own[i] = Memory.loadOrZero(x, row * width + column + i * Warp.SIZE, column + i * Warp.SIZE < width)
                    * (parts.scalesRows() ? rowScale[row] : 1f)
                    * (gated ? scale : 1f);
        }
        int end = offsets[row + 1];
        for (int first = offsets[row]; first < end; first += Warp.SIZE) {
            int edge = Math.min(first + lane, end - 1);
            int source = sources[edge];
            float factor = (parts.weighted() ? weights[edge] : 1f) * (parts.scalesColumns() ? columnScale[source] : 1f);
            int edges = Math.min(Warp.SIZE, end - first);
            for (int turn = 0; turn < edges; turn += BATCH) {
                int[] starts = new int[BATCH];
                float[][] gates = new float[BATCH][RUNS];
                for (int j = 0; j < BATCH; j++) {
                    starts[j] = Warp.shuffle(source, turn + j) * width + column;
                    int left = turn + j < edges ? width - column : 0;
                    for (int i = 0; i < RUNS; i++) {
                        gates[j][i] = gated
                                ? Memory.loadOrZero(gate, starts[j] + i * Warp.SIZE, i * Warp.SIZE < left)
                                : i * Warp.SIZE < left ? 1f : 0f;
                    }
                }
                for (int j = 0; j < BATCH; j++) {
                    float shared = Warp.shuffle(factor, turn + j);
                    for (int i = 0; i < RUNS; i++) {
                        if (gates[j][i] > 0f) {
                            Atomics.add(y, starts[j] + i * Warp.SIZE, own[i] * shared);
                        }
                    }
                }
            }
        }
    }
}
