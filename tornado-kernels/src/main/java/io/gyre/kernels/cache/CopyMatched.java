package io.gyre.kernels.cache;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Copies, within the pool's {@code values}, the rows that {@link Locate} found in the other region. */
public record CopyMatched(Buffer header, Buffer moves, int regionRows, int columns, Buffer values)
        implements Operation {
    private static final int THREADS = 256;

    public CopyMatched {
        header.require("header", Element.INT, 3);
        moves.require("moves", Element.INT, regionRows);
        values.require("values", Element.FLOAT, 2L * regionRows * columns);
    }

    /** Four columns to a thread. */
    public static final class Wide extends WarpVariant<CopyMatched> {
        public Wide() {
            super(CopyMatched.class);
        }

        @Override
        public List<Task> tasks(CopyMatched copy, Planner planner) {
            long quads = (long) copy.regionRows * Math.ceilDiv(copy.columns, 4);
            return List.of(Task.warps(
                    CopyMatched.class,
                    "copyQuad",
                    Math.ceilDiv(quads, THREADS),
                    THREADS,
                    copy.header,
                    copy.moves,
                    copy.values,
                    copy.regionRows,
                    copy.columns));
        }
    }

    static void copy(int first, int count, int[] header, int[] moves, float[] values, int regionRows, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int slot = (first + t) / columns;
            if (slot >= regionRows - header[Locate.COPIED]) {
                values[header[Locate.BASE] * columns + first + t] =
                        values[moves[slot] * columns + (first + t) % columns];
            }
        }
    }

    static void copyQuad(int[] header, int[] moves, float[] values, int regionRows, int columns) {
        int quad = Grid.block() * THREADS + Grid.thread();
        int slot = quad / ((columns + 3) / 4);
        int column = quad % ((columns + 3) / 4) * 4;
        if (slot < regionRows && slot >= regionRows - header[Locate.COPIED]) {
            float[] run = new float[4];
            Runs.load(run, values, moves[slot] * columns + column, columns - column, columns);
            Runs.store(values, (header[Locate.BASE] + slot) * columns + column, run, columns - column, columns);
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                CopyMatched.class, "copy", (long) regionRows * columns, header, moves, values, regionRows, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(values, columns));
    }

    @Override
    public double tolerance(Precision precision) {
        return 0;
    }
}
