package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A team of eight lanes sums one {@link Segments segment} over one slice of 32 columns, which is one cache line of each
 * row of x. Blocks go through all segments for one slice before the next, so that this slice of x, which they gather
 * from at random, stays in the L2 cache.
 */
public final class WarpSpmm implements Variant<Spmm> {
    private static final int THREADS = 128;
    private static final int TEAM = 8;
    /** The columns that a lane sums. */
    private static final int QUAD = 4;

    private static final int SLICE = TEAM * QUAD;
    /** Edges whose loads are in flight together. Adding them up apart also keeps the rounding error of long rows low. */
    private static final int BATCH = 4;
    /** From this many reads of each row of x, one pass that scales the rows and aligns them with cache lines pays. */
    private static final int READS_TO_STAGE = 24;
    /** Below this many, there is too little to gain from the cache, and it is better to go through x in memory order. */
    private static final int READS_TO_SLICE = 8;

    /**
     * What the kernel is specialised on.
     *
     * @param stride the distance between rows of x
     * @param skew where in its buffer x starts
     * @param sliced whether blocks finish one slice before the next
     */
    record Shape(int segments, int width, int stride, int skew, boolean sliced, SparseMatrix.Parts parts) {
        int blocksPerSlice() {
            return Math.ceilDiv(segments, THREADS / TEAM);
        }

        int slices() {
            return Math.ceilDiv(width, SLICE);
        }

        /** The distance between a lane's columns. They are adjacent if one wide load can fetch them. */
        int step() {
            return stride % QUAD == 0 ? 1 : TEAM;
        }
    }

    @Override
    public String name() {
        return "warp";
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
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a());
    }

    @Override
    public int preference(Spmm spmm, Planner planner) {
        return 1;
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        SparseMatrix a = spmm.a();
        int width = spmm.width();
        int reads = a.entries() / Math.max(1, a.columns());
        int stride = width > SLICE
                ? Math.ceilDiv(width, SLICE) * SLICE
                : Math.max(QUAD, Integer.highestOneBit(2 * width - 1));
        int skew = Math.floorMod(-planner.device().headerBytes() / Float.BYTES, SLICE);
        long stagedLength = skew + (long) a.columns() * stride;
        List<Task> tasks = new ArrayList<>();
        Buffer x = spmm.x();
        if (reads >= READS_TO_STAGE
                && (stride != width || skew != 0 || a.columnScale().isPresent())
                && stagedLength <= Buffer.LONGEST) {
            x = Buffer.scratch(Element.FLOAT, stagedLength);
            tasks.add(Scaling.before(spmm, x, stride, skew));
            a = a.withScales(a.rowScale(), Buffer.NO_FLOATS);
        } else {
            stride = width;
            skew = 0;
        }
        Segments segments = Segments.of(a, longestSegment(spmm, planner.device()), planner);
        Shape shape =
                new Shape(segments.count(), width, stride, skew, reads >= READS_TO_SLICE, SparseMatrix.Parts.of(a));
        tasks.addAll(segments.preparation());
        Buffer partials = segments.partials().newBuffer(width);
        tasks.add(Task.warps(
                WarpSpmm.class,
                "multiply",
                (long) shape.blocksPerSlice() * shape.slices(),
                THREADS,
                segments.table(),
                a.offsets(),
                a.sources(),
                a.weights(),
                a.diagonal(),
                a.rowScale(),
                a.columnScale(),
                x,
                spmm.y(),
                partials,
                shape));
        tasks.addAll(segments.partials().tasks(partials, width, spmm.y()));
        return tasks;
    }

    /** Long segments need fewer partial sums, but a small job must be cut finer to occupy the whole GPU. */
    private static int longestSegment(Spmm spmm, Device device) {
        long edgesPerTeam =
                (long) spmm.a().entries() * Math.ceilDiv(spmm.width(), SLICE) / (device.processors() * 2048L / TEAM);
        return Math.clamp(Long.highestOneBit(edgesPerTeam / 4), 32, 512);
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
            float[] y,
            float[] partials,
            Shape shape) {
        int slice = shape.sliced ? Grid.block() / shape.blocksPerSlice() : Grid.block() % shape.slices();
        int group = shape.sliced ? Grid.block() % shape.blocksPerSlice() : Grid.block() / shape.slices();
        int segment = group * (THREADS / TEAM) + Grid.thread() / TEAM;
        int column = slice * SLICE + (Grid.thread() & (TEAM - 1)) * (shape.step() == 1 ? QUAD : 1);
        int entry = Math.min(segment, shape.segments - 1) * Segments.FIELDS;
        int start = segments[entry + Segments.START];

        float[] total = new float[QUAD];
        gather(total, sources, weights, columnScale, x, start, segments[entry + Segments.LENGTH], column, shape);
        if (segment >= shape.segments || column >= shape.width) {
            return;
        }
        int row = segments[entry + Segments.ROW];
        if (shape.parts.hasDiagonal() && start == offsets[row]) {
            float[] own = new float[QUAD];
            load(own, x, row * shape.stride, column, 1, shape);
            addScaled(total, own, shape.parts.scalesColumns() ? diagonal[row] * columnScale[row] : diagonal[row]);
        }
        float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
        for (int i = 0; i < QUAD; i++) {
            total[i] *= scale;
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
        int wanted = column < shape.width ? length : 0;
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
                float[] sum = new float[QUAD];
                for (int i = 0; i < BATCH; i++) {
                    addScaled(sum, values[i], plain ? 1f : Warp.shuffle(factor, leader + batch + i));
                }
                addScaled(total, sum, 1f);
            }
        }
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
        for (int i = 0; i < QUAD; i++) {
            total[i] = Math.fma(values[i], factor, total[i]);
        }
    }

    private static void store(float[] matrix, int row, int column, float[] values, Shape shape) {
        if (shape.width % QUAD == 0) {
            Memory.store4(matrix, row * shape.width + column, values);
            return;
        }
        for (int i = 0; i < QUAD; i++) {
            if (column + i * shape.step() < shape.width) {
                matrix[row * shape.width + column + i * shape.step()] = values[i];
            }
        }
    }
}
