package io.gyre.kernels.reduce;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Storage;
import io.gyre.kernels.Stored;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * A block sums up to 32 columns over a chunk of rows: its threads stride down the rows, and then add their totals
 * pairwise in shared memory. If there are several chunks, a second launch sums their results.
 */
public final class WarpColumnSum extends WarpVariant<ColumnSum> {
    private static final int THREADS = 512;
    /** Up to this many rows a thread, one launch is quicker than two. */
    private static final int SHORT_RUN = 48;

    record Shape(int rows, int columns, int chunks) {
        int tileWidth() {
            return Math.min(32, Integer.highestOneBit(2 * Math.min(32, columns) - 1));
        }

        int tiles() {
            return Math.ceilDiv(columns, tileWidth());
        }

        int chunkRows() {
            return Math.ceilDiv(rows, chunks);
        }
    }

    public WarpColumnSum() {
        super(ColumnSum.class);
    }

    /** The definition's one thread for each column does well on few rows. */
    @Override
    public int preference(ColumnSum sum, Planner planner) {
        return sum.rows() > 32 ? 1 : 0;
    }

    @Override
    public List<Buffer> halves(ColumnSum sum) {
        return Storage.canHold(sum.columns()) ? List.of(sum.x()) : List.of();
    }

    @Override
    public List<Task> tasks(ColumnSum sum, Planner planner) {
        Stored x = planner.storage().of(sum.x(), sum.columns());
        Shape whole = new Shape(sum.rows(), sum.columns(), 1);
        int run = Math.ceilDiv(sum.rows(), THREADS / whole.tileWidth());
        int chunks = Math.min(run / 8, 4 * planner.device().processors() / whole.tiles());
        if (run <= SHORT_RUN || chunks < 2) {
            return List.of(launch(x, sum.sums(), whole));
        }
        Buffer partials = Buffer.scratch(Element.FLOAT, (long) chunks * sum.columns());
        return List.of(
                launch(x, partials, new Shape(sum.rows(), sum.columns(), chunks)),
                launch(Stored.floats(partials, sum.columns()), sum.sums(), new Shape(chunks, sum.columns(), 1)));
    }

    private static Task launch(Stored x, Buffer sums, Shape shape) {
        return Task.warps(
                WarpColumnSum.class,
                "sum",
                (long) shape.tiles() * shape.chunks,
                THREADS,
                x.words(),
                x.unit(),
                sums,
                x.form(),
                shape);
    }

    static void sum(float[] x, float[] unit, float[] sums, Stored.Form form, Shape shape) {
        int thread = Grid.thread();
        int chunk = Grid.block() / shape.tiles();
        int column = Grid.block() % shape.tiles() * shape.tileWidth() + thread % shape.tileWidth();
        int firstRow = chunk * shape.chunkRows();
        int height = column < shape.columns ? Math.min(shape.chunkRows(), shape.rows - firstRow) : 0;
        double total = 0;
        for (int row = thread / shape.tileWidth(); row < height; row += THREADS / shape.tileWidth()) {
            total += Stored.element(x, (firstRow + row) * form.stride(), column, form.half());
        }
        float[] totals = Grid.sharedFloats(THREADS);
        totals[thread] = form.half() ? (float) total * unit[0] : (float) total;
        for (int half = THREADS / 2; half >= shape.tileWidth(); half /= 2) {
            Grid.barrier();
            if (thread < half) {
                totals[thread] += totals[thread + half];
            }
        }
        if (thread < shape.tileWidth() && column < shape.columns) {
            sums[chunk * shape.columns + column] = totals[thread];
        }
    }
}
