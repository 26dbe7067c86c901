package io.gyre.kernels.norm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/** The statistics of LayerNorm with a warp to each row, so that its reads are dense. */
public final class WarpRows {
    private static final int WARPS = 8;

    /** Below this a thread's row is a sector or two, and the definitions do well. */
    private static final int NARROWEST = 16;

    private WarpRows() {}

    /** Two passes, of which the second finds the row in the cache. */
    public static final class Moments extends WarpVariant<RowMoments> {
        public Moments() {
            super(RowMoments.class);
        }

        @Override
        public boolean supports(RowMoments rows, Planner planner) {
            return rows.columns() >= NARROWEST;
        }

        @Override
        public List<Task> tasks(RowMoments rows, Planner planner) {
            return launch("measure", rows.rows(), rows.x(), rows.moments(), rows.rows(), rows.columns());
        }
    }

    /** One pass. */
    public static final class Projections extends WarpVariant<RowProjections> {
        public Projections() {
            super(RowProjections.class);
        }

        @Override
        public boolean supports(RowProjections rows, Planner planner) {
            return rows.columns() >= NARROWEST;
        }

        @Override
        public List<Task> tasks(RowProjections rows, Planner planner) {
            return launch(
                    "project", rows.rows(), rows.gradient(), rows.y(), rows.projections(), rows.rows(), rows.columns());
        }
    }

    private static List<Task> launch(String kernel, int rows, Object... arguments) {
        return List.of(Task.warps(WarpRows.class, kernel, Math.ceilDiv(rows, WARPS), WARPS * Warp.SIZE, arguments));
    }

    static void measure(float[] x, float[] moments, int rows, int columns) {
        int row = Grid.block() * WARPS + (Grid.thread() >> 5);
        if (row >= rows) {
            return;
        }
        float origin = x[row * columns];
        float sum = 0f;
        for (int done = 0; done < columns; done += Warp.SIZE) {
            sum += load(x, row, done, columns, origin);
        }
        float mean = origin + Warp.sum(sum) / columns;
        float squares = 0f;
        for (int done = 0; done < columns; done += Warp.SIZE) {
            float value = load(x, row, done, columns, mean);
            squares = Math.fma(value, value, squares);
        }
        store(moments, row, mean, 1 / (float) Math.sqrt(Warp.sum(squares) / columns + (float) RowMoments.EPSILON));
    }

    static void project(float[] gradient, float[] y, float[] projections, int rows, int columns) {
        int row = Grid.block() * WARPS + (Grid.thread() >> 5);
        if (row >= rows) {
            return;
        }
        float sum = 0f;
        float dot = 0f;
        for (int done = 0; done < columns; done += Warp.SIZE) {
            float value = load(gradient, row, done, columns, 0f);
            sum += value;
            dot = Math.fma(value, load(y, row, done, columns, 0f), dot);
        }
        store(projections, row, Warp.sum(sum) / columns, Warp.sum(dot) / columns);
    }

    /** This lane's element less the origin, or 0 past the row's end. */
    private static float load(float[] matrix, int row, int done, int columns, float origin) {
        int column = done + (Grid.thread() & (Warp.SIZE - 1));
        return Memory.loadOrZero(matrix, row * columns + column, column < columns) - (column < columns ? origin : 0f);
    }

    private static void store(float[] pairs, int row, float first, float second) {
        if ((Grid.thread() & (Warp.SIZE - 1)) == 0) {
            Memory.store2(pairs, 2 * row, first, second);
        }
    }
}
