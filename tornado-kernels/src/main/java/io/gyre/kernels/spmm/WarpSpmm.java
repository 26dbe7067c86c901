package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.Storage;
import io.gyre.kernels.Stored;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.pointwise.Narrowing;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Halves;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * A team of eight lanes sums one {@link Segments segment} over one slice of 32 columns, which is one cache line of each
 * row of x. Blocks go through all segments for one slice before the next, so that this slice of x, which they gather
 * from at random, stays in the L2 cache.
 *
 * <p>In a dense graph, blocks are larger and <i>sweep</i>: their teams go through sorted sources at the same pace, so a row of x
 * that one has fetched is still in L1 when the others want it.
 */
public final class WarpSpmm extends WarpVariant<Spmm> {
    private static final int THREADS = 128;
    private static final int SWEEPING_THREADS = 512;
    private static final int TEAM = 8;
    /** The elements that a lane loads at once. */
    private static final int QUAD = 4;

    static final int SLICE = TEAM * QUAD;
    /** Edges whose loads are in flight together. Adding them up apart also keeps the rounding error of long rows low. */
    private static final int BATCH = 4;
    /** From this many reads of each row of x, one pass that scales the rows and aligns them with cache lines pays. */
    private static final int READS_TO_STAGE = 24;
    /** Below this many, there is too little to gain from the cache, and it is better to go through x in memory order. */
    static final int READS_TO_SLICE = 8;

    /** From this many on, neighbouring rows share enough sources to sweep. */
    private static final int READS_TO_SWEEP = 128;

    /**
     * What the kernel is specialised on.
     *
     * @param stride the distance between rows of x
     * @param skew where in its buffer x starts
     * @param sliced whether blocks finish one slice before the next
     * @param half whether each element of x holds two 16-bit floats
     */
    record Shape(
            int segments,
            int width,
            int stride,
            int skew,
            boolean sliced,
            boolean half,
            int threads,
            SparseMatrix.Parts parts) {
        /** The columns in an element of x. */
        int density() {
            return half ? 2 : 1;
        }

        int blocksPerSlice() {
            return Math.ceilDiv(segments, threads / TEAM);
        }

        int slices() {
            return Math.ceilDiv(width, SLICE * density());
        }

        /** The distance between a lane's columns. They are adjacent if one wide load can fetch them. */
        int step() {
            return stride % QUAD == 0 ? 1 : TEAM;
        }
    }

    public WarpSpmm() {
        super(Spmm.class);
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a());
    }

    @Override
    public List<Buffer> halves(Spmm spmm) {
        return Storage.canHold(spmm.width()) ? List.of(spmm.x()) : List.of();
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return tasks(spmm, planner.storage().of(spmm.x(), spmm.width()).isHalf(), planner);
    }

    /** @param half whether edges gather 16-bit floats */
    static List<Task> tasks(Spmm spmm, boolean half, Planner planner) {
        SparseMatrix a = spmm.a();
        Stored given = planner.storage().of(spmm.x(), spmm.width());
        int stride = alignedStride(Math.ceilDiv(spmm.width(), half ? 2 : 1));
        int skew = skew(planner.device());
        Stored.Form best = new Stored.Form(true, half, stride, skew);
        long stagedLength = skew + (long) a.columns() * stride;
        if (given.isHalf() == half
                && (reads(a) < READS_TO_STAGE
                        || (given.form().equals(best) && !a.columnScale().isPresent())
                        || stagedLength > Buffer.LONGEST)) {
            return product(a, given, spmm, planner);
        }
        List<Task> tasks = new ArrayList<>();
        Stored staged;
        if (half) {
            staged = new Narrowing(spmm.x(), a.columnScale(), a.columns(), spmm.width())
                    .copy(stride, skew, planner, tasks);
        } else {
            staged = new Stored(Buffer.scratch(Element.FLOAT, stagedLength), Buffer.NO_FLOATS, best);
            tasks.add(Scaling.before(spmm, staged.words(), stride, skew));
        }
        tasks.addAll(product(a.withScales(a.rowScale(), Buffer.NO_FLOATS), staged, spmm, planner));
        return tasks;
    }

    static int reads(SparseMatrix a) {
        return a.entries() / Math.max(1, a.columns());
    }

    /** No row of so many elements crosses more cache lines than it must. */
    static int alignedStride(int elements) {
        return elements > SLICE
                ? Math.ceilDiv(elements, SLICE) * SLICE
                : Math.max(QUAD, Integer.highestOneBit(2 * elements - 1));
    }

    /** The first element of a buffer that starts a cache line. */
    private static int skew(Device device) {
        return Math.floorMod(-device.headerBytes() / Float.BYTES, SLICE);
    }

    private static List<Task> product(SparseMatrix a, Stored x, Spmm spmm, Planner planner) {
        int width = spmm.width();
        boolean sweeps = a.entries() / Math.max(1, a.rows()) >= READS_TO_SWEEP && reads(a) >= READS_TO_SWEEP;
        Segments segments = Segments.of(
                a,
                Segments.length((long) a.entries() * Math.ceilDiv(x.form().stride(), SLICE), 512, planner.device()),
                sweeps,
                planner);
        Shape shape = new Shape(
                segments.count(),
                width,
                x.form().stride(),
                x.form().skew(),
                reads(a) >= READS_TO_SLICE,
                x.isHalf(),
                sweeps ? SWEEPING_THREADS : THREADS,
                SparseMatrix.Parts.of(a));

        return segments.around(
                width,
                spmm.y(),
                partials -> Task.warps(
                        WarpSpmm.class,
                        sweeps ? "sweep" : "multiply",
                        (long) shape.blocksPerSlice() * shape.slices(),
                        shape.threads,
                        a.between(List.of(segments.table()), x.words(), x.unit(), spmm.y(), partials, shape)));
    }

    @Occupancy(blocks = 3)
    static void sweep(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] unit,
            float[] y,
            float[] partials,
            Shape shape) {
        multiply(segments, offsets, sources, weights, diagonal, rowScale, columnScale, x, unit, y, partials, shape);
    }

    @Occupancy(blocks = 10)
    static void multiply(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] unit,
            float[] y,
            float[] partials,
            Shape shape) {
        int slice = shape.sliced ? Grid.block() / shape.blocksPerSlice() : Grid.block() % shape.slices();
        int group = shape.sliced ? Grid.block() % shape.blocksPerSlice() : Grid.block() / shape.slices();
        int segment = group * (shape.threads / TEAM) + Grid.thread() / TEAM;
        int column = slice * SLICE + (Grid.thread() & (TEAM - 1)) * (shape.step() == 1 ? QUAD : 1);
        int entry = Math.min(segment, shape.segments - 1) * Segments.FIELDS;
        int start = segments[entry + Segments.START];

        float[] total = new float[QUAD * shape.density()];
        gather(total, sources, weights, columnScale, x, start, segments[entry + Segments.LENGTH], column, shape);
        if (segment >= shape.segments || column * shape.density() >= shape.width) {
            return;
        }
        int row = segments[entry + Segments.ROW];
        if (shape.parts.hasDiagonal() && start == offsets[row]) {
            float[] own = new float[QUAD];
            load(own, x, row * shape.stride, column, 1, shape);
            addScaled(
                    total,
                    widen(own, shape),
                    shape.parts.scalesColumns() ? diagonal[row] * columnScale[row] : diagonal[row]);
        }
        float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
        for (int i = 0; i < total.length; i++) {
            total[i] = shape.half ? total[i] * scale * unit[0] : total[i] * scale;
        }
        int partial = segments[entry + Segments.PARTIAL];
        if (partial < 0) {
            store(y, row, column, total, shape);
        } else {
            store(partials, partial, column, total, shape);
        }
    }

    /** Each member fetches one edge, and the team then shares them out by shuffles. */
    private static void gather(
            float[] total,
            int[] sources,
            float[] weights,
            float[] columnScale,
            float[] x,
            int start,
            int length,
            int column,
            Shape shape) {
        int member = Grid.thread() & (TEAM - 1);
        int leader = Grid.thread() - member;
        int longest = Warp.max(length);
        int wanted = column * shape.density() < shape.width ? length : 0;
        boolean plain = !shape.parts.weighted() && !shape.parts.scalesColumns();
        for (int done = 0; done < longest; done += TEAM) {
            int rowStart = 0;
            float factor = 0f;
            if (done + member < length) {
                int source = sources[start + done + member];
                rowStart = source * shape.stride;
                factor = shape.parts.weighted() ? weights[start + done + member] : 1f;
                factor = shape.parts.scalesColumns() ? factor * columnScale[source] : factor;
            }
            for (int batch = 0; batch < TEAM; batch += BATCH) {
                float[][] values = new float[BATCH][QUAD];
                for (int i = 0; i < BATCH; i++) {
                    load(
                            values[i],
                            x,
                            Warp.shuffle(rowStart, leader + batch + i),
                            column,
                            wanted - done - batch - i,
                            shape);
                }
                float[] sum = shape.half ? total : new float[QUAD];
                for (int i = 0; i < BATCH; i++) {
                    addScaled(sum, widen(values[i], shape), plain ? 1f : Warp.shuffle(factor, leader + batch + i));
                }
                if (!shape.half) {
                    addScaled(total, sum, 1f);
                }
            }
        }
    }

    private static float[] widen(float[] elements, Shape shape) {
        if (!shape.half) {
            return elements;
        }
        float[] values = new float[2 * QUAD];
        for (int i = 0; i < QUAD; i++) {
            values[2 * i] = Halves.low(elements[i]);
            values[2 * i + 1] = Halves.high(elements[i]);
        }
        return values;
    }

    /** Loads a lane's columns of one row, unless no edges are left. */
    private static void load(float[] values, float[] x, int rowStart, int column, int edgesLeft, Shape shape) {
        int at = shape.skew + rowStart + column;
        if (shape.step() == 1) {
            Memory.load4(values, x, at, edgesLeft > 0);
            return;
        }
        for (int i = 0; i < Math.min(QUAD, (shape.width + TEAM - 1) / TEAM); i++) {
            values[i] = Memory.loadOrZero(x, at + i * TEAM, Math.min(edgesLeft, shape.width - column - i * TEAM) > 0);
        }
    }

    private static void addScaled(float[] total, float[] values, float factor) {
        for (int i = 0; i < total.length; i++) {
            total[i] = Math.fma(values[i], factor, total[i]);
        }
    }

    private static void store(float[] matrix, int row, int column, float[] values, Shape shape) {
        for (int done = 0; shape.step() == 1 && done < values.length; done += QUAD) {
            int first = column * shape.density() + done;
            float[] quad = {values[done], values[done + 1], values[done + 2], values[done + 3]};
            Runs.store(matrix, row * shape.width + first, quad, shape.width - first, shape.width);
        }
        for (int i = 0; shape.step() > 1 && i < QUAD; i++) {
            if (column + i * shape.step() < shape.width) {
                matrix[row * shape.width + column + i * shape.step()] = values[i];
            }
        }
    }
}
