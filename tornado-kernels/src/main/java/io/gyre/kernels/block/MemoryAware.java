package io.gyre.kernels.block;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * FastGL's Memory-Aware aggregation. What is used often stays close: a team of lanes holds a target's sums in registers, and
 * its sources' addresses and weights too, one edge to a lane. Rows of x stream from memory, and each output is written once.
 */
public final class MemoryAware extends WarpVariant<Aggregate> {
    private static final int THREADS = 128;

    /** From this many edges on, a row's sum is kept in doubles. */
    private static final int LONG_ROW = 128;

    /** The edges whose loads are in flight together. The usual fan-outs are multiples of it. */
    private static final int BATCH = 5;

    record Shape(int rows, int width, boolean longRows, boolean picked, boolean joined, SparseMatrix.Parts parts) {
        /** The floats in one access. */
        int run() {
            return Math.min(4, Integer.lowestOneBit(width));
        }

        int team() {
            return Math.clamp(Integer.highestOneBit(2 * (width / run()) - 1), 8, Warp.SIZE);
        }

        /** The accesses that a lane makes for each edge, for up to four columns. */
        int runs() {
            return Math.min(4 / run(), Math.ceilDiv(width, team() * run()));
        }

        /** Blocks finish one slice of all targets before the next, so that rows which several read are still in L2. */
        int slices() {
            return Math.ceilDiv(width, team() * runs() * run());
        }
    }

    public MemoryAware() {
        super(Aggregate.class, "memory-aware");
    }

    @Override
    public List<Task> tasks(Aggregate aggregate, Planner planner) {
        SparseMatrix a = aggregate.a();
        Shape shape = new Shape(
                a.rows(),
                aggregate.width(),
                aggregate.longest() > LONG_ROW,
                aggregate.picks().isPresent(),
                aggregate.joined(),
                SparseMatrix.Parts.of(a));
        long blocks = Math.ceilDiv((long) a.rows() * shape.slices(), THREADS / shape.team());
        return List.of(Task.warps(
                MemoryAware.class,
                "multiply",
                blocks,
                THREADS,
                a.between(List.of(), aggregate.x(), aggregate.picks(), aggregate.y(), shape)));
    }

    @Occupancy(blocks = 6)
    static void multiply(
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            int[] picks,
            float[] y,
            Shape shape) {
        int item = Grid.block() * (THREADS / shape.team()) + Grid.thread() / shape.team();
        int row = item % shape.rows;
        int member = Grid.thread() & (shape.team() - 1);
        int column = (item / shape.rows * shape.runs() * shape.team() + member) * shape.run();
        int start = offsets[row];
        int length = offsets[row + 1] - start;
        int at = (shape.joined ? 2 * row : row) * shape.width + column;

        float[] sums = new float[shape.runs() * shape.run()];
        if (shape.joined || shape.parts.hasDiagonal()) {
            int ownRow = shape.picked ? picks[row] : row;
            float[] own = new float[sums.length];
            load(own, x, ownRow * shape.width, column, ownRow >= 0, shape);
            if (shape.joined) {
                store(y, at, column, own, shape);
            }
            if (shape.parts.hasDiagonal()) {
                addScaled(sums, own, shape.parts.scalesColumns() ? diagonal[row] * columnScale[row] : diagonal[row]);
            }
        }
        double[] totals = new double[sums.length];
        int longest = Warp.max(length);
        for (int done = 0; done < longest; done += shape.team()) {
            int rowStart = 0;
            float factor = 0f;
            if (done + member < length) {
                int source = sources[start + done + member];
                rowStart = (shape.picked ? picks[source] : source) * shape.width;
                factor = shape.parts.weighted() ? weights[start + done + member] : 1f;
                factor = shape.parts.scalesColumns() ? factor * columnScale[source] : factor;
            }
            gather(sums, x, rowStart, factor, column, length - done, Math.min(shape.team(), longest - done), shape);
            for (int i = 0; shape.longRows && i < sums.length; i++) {
                totals[i] += sums[i];
                sums[i] = 0f;
            }
        }
        float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
        for (int i = 0; i < sums.length; i++) {
            sums[i] = (shape.longRows ? (float) totals[i] + sums[i] : sums[i]) * scale;
        }
        store(y, shape.joined ? at + shape.width : at, column, sums, shape);
    }

    /** Adds the edges that the team's members hold. All teams of a warp take {@code rounds} turns, for the shuffles' sake. */
    private static void gather(
            float[] sums, float[] x, int rowStart, float factor, int column, int edges, int rounds, Shape shape) {
        int leader = Grid.thread() & -shape.team();
        for (int edge = 0; edge < rounds; edge += BATCH) {
            float[][] values = new float[BATCH][sums.length];
            for (int i = 0; i < values.length; i++) {
                load(
                        values[i],
                        x,
                        Warp.shuffle(rowStart, leader + edge + i),
                        column,
                        edge + i < Math.min(edges, shape.team()),
                        shape);
            }
            for (int i = 0; i < values.length; i++) {
                addScaled(sums, values[i], Warp.shuffle(factor, leader + edge + i));
            }
        }
    }

    private static void load(float[] values, float[] x, int rowStart, int column, boolean wanted, Shape shape) {
        int left = wanted ? shape.width - column : 0;
        for (int run = 0; run < shape.runs(); run++) {
            int skipped = run * shape.team() * shape.run();
            float[] part = new float[shape.run()];
            Memory.load(part, x, rowStart + column + skipped, skipped < left);
            for (int i = 0; i < part.length; i++) {
                values[run * part.length + i] = part[i];
            }
        }
    }

    private static void store(float[] y, int at, int column, float[] values, Shape shape) {
        for (int run = 0; run < shape.runs(); run++) {
            int skipped = run * shape.team() * shape.run();
            float[] part = new float[shape.run()];
            for (int i = 0; i < part.length; i++) {
                part[i] = values[run * part.length + i];
            }
            if (column + skipped < shape.width) {
                Memory.store(y, at + skipped, part);
            }
        }
    }

    private static void addScaled(float[] sums, float[] values, float factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.fma(values[i], factor, sums[i]);
        }
    }
}
