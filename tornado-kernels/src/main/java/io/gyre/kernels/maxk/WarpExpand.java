package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.runtime.Task;
import java.util.List;

/** A block builds a few rows in shared memory, and writes them out in order. */
public final class WarpExpand extends WarpVariant<Expand> {
    private static final int THREADS = 128;
    private static final int SHARED_FLOATS = 2048;

    public WarpExpand() {
        super(Expand.class);
    }

    @Override
    public boolean supports(Expand expand, Planner planner) {
        return expand.pattern().width() <= SHARED_FLOATS;
    }

    @Override
    public List<Task> tasks(Expand expand, Planner planner) {
        Pattern pattern = expand.pattern();
        // Four rows of any width fill whole quads.
        int height = Math.ceilDiv(SHARED_FLOATS / pattern.width(), 4) * 4;
        return List.of(Task.warps(
                WarpExpand.class,
                "expand",
                Math.ceilDiv(pattern.rows(), height),
                THREADS,
                expand.values(),
                pattern.columns(),
                expand.dense(),
                pattern.rows(),
                pattern.width(),
                pattern.k(),
                height));
    }

    static void expand(float[] values, int[] columns, float[] dense, int rows, int width, int k, int height) {
        float[] built = Grid.sharedFloats(height * width);
        int firstRow = Grid.block() * height;
        int ownRows = Math.min(height, rows - firstRow);
        for (int at = 4 * Grid.thread(); at < height * width; at += 4 * THREADS) {
            Memory.store4(built, at, new float[4]);
        }
        Grid.barrier();
        for (int at = Grid.thread(); at < ownRows * k; at += THREADS) {
            built[at / k * width + Pattern.column(columns, firstRow + at / k, at % k, width, k)] =
                    values[firstRow * k + at];
        }
        Grid.barrier();
        for (int at = 4 * Grid.thread(); at < ownRows * width; at += 4 * THREADS) {
            float[] quad = new float[4];
            Memory.load4(quad, built, at, true);
            Runs.store(dense, firstRow * width + at, quad, ownRows * width - at, rows * width);
        }
    }
}
