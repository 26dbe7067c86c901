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
 * A team of a few lanes sums one {@link Segments segment} over one slice of the columns, four columns a lane. Blocks
 * go through all segments for one slice before the next, so that this slice of x, which they gather from at random,
 * stays in the L2 cache.
 */
public final class WarpSpmm implements Variant<Spmm> {
    private static final int THREADS = 128;
    private static final int QUAD = 4;
    /** Eight lanes read 128 bytes, a whole cache line. Wider slices leave the cache sooner, and gain nothing. */
    private static final int TEAM = 8;

    /** Edges whose loads are in flight together. Adding them up apart also keeps the rounding error of long rows low. */
    private static final int BATCH = 4;

    /**
     * @param stride the length of a row of x: the width, rounded up to whole quads
     * @param skew where in its buffer x starts
     */
    record Shape(int segments, int width, int stride, int skew, SparseMatrix.Parts parts) {
        int blocksPerSlice() {
            return Math.ceilDiv(segments, THREADS / TEAM);
        }

        int slices() {
            return Math.ceilDiv(width, TEAM * QUAD);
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
        return Segments.canCut(spmm.a()) && (spmm.a().columns() + 32L) * stride(spmm) <= Buffer.LONGEST;
    }

    @Override
    public int preference(Spmm spmm, Planner planner) {
        return 1;
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        SparseMatrix a = spmm.a();
        List<Task> tasks = new ArrayList<>();
        Buffer x = spmm.x();
        Buffer columnScale = a.columnScale();
        int stride = stride(spmm);
        // Where rows of x are read many times each, one pass that scales them and aligns them with cache lines pays.
        int header = planner.device().headerBytes() / Float.BYTES;
        boolean staged =
                stride != spmm.width() || (a.entries() > 24L * a.columns() && (columnScale.isPresent() || header != 0));
        int skew = staged ? Math.floorMod(-header, TEAM * QUAD) : 0;
        if (staged) {
            x = Buffer.scratch(Element.FLOAT, skew + (long) a.columns() * stride);
            tasks.add(Scaling.before(spmm, x, stride, skew));
            columnScale = Buffer.NO_FLOATS;
        }
        Segments segments = Segments.of(a, longestSegment(spmm, planner.device()), planner);
        Shape shape = new Shape(
                segments.count(),
                spmm.width(),
                stride,
                skew,
                SparseMatrix.Parts.of(a.withScales(a.rowScale(), columnScale)));
        Buffer partials = segments.newPartials(spmm.width());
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
                columnScale,
                x,
                spmm.y(),
                partials,
                shape));
        tasks.add(segments.addPartials(partials, spmm.width(), spmm.y()));
        return tasks;
    }

    private static int stride(Spmm spmm) {
        return Math.ceilDiv(spmm.width(), QUAD) * QUAD;
    }

    /** Long segments need fewer partial sums, but a small job must be cut finer to occupy the whole GPU. */
    private static int longestSegment(Spmm spmm, Device device) {
        long quadsPerThread = (long) spmm.a().entries() * stride(spmm) / QUAD / (device.processors() * 2048L);
        return Math.clamp(Long.highestOneBit(quadsPerThread / 4), 32, 512);
    }

    @Occupancy(blocks = 12)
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
        int member = Grid.thread() & (TEAM - 1);
        int segment = Grid.block() % shape.blocksPerSlice() * (THREADS / TEAM) + Grid.thread() / TEAM;
        int column = (Grid.block() / shape.blocksPerSlice() * TEAM + member) * QUAD;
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
            Memory.load4(own, x, shape.skew + row * shape.stride + column, true);
            addScaled(total, own, shape.parts.scalesColumns() ? diagonal[row] * columnScale[row] : diagonal[row]);
        }
        float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
        for (int i = 0; i < QUAD; i++) {
            total[i] *= scale;
        }
        int partial = segments[entry + Segments.PARTIAL];
        if (partial < 0) {
            store(y, row, column, total, shape.width);
        } else {
            store(partials, partial, column, total, shape.width);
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
        for (int done = 0; done < longest; done += TEAM) {
            int sourceRow = 0;
            float factor = 0f;
            if (done + member < length) {
                int source = sources[start + done + member];
                sourceRow = shape.skew + source * shape.stride;
                factor = shape.parts.weighted() ? weights[start + done + member] : 1f;
                factor = shape.parts.scalesColumns() ? factor * columnScale[source] : factor;
            }
            for (int batch = 0; batch < TEAM; batch += BATCH) {
                float[][] values = new float[BATCH][QUAD];
                for (int i = 0; i < BATCH; i++) {
                    int at = Warp.shuffle(sourceRow, leader + batch + i) + column;
                    Memory.load4(values[i], x, at, done + batch + i < wanted);
                }
                float[] sum = new float[QUAD];
                for (int i = 0; i < BATCH; i++) {
                    boolean plain = !shape.parts.weighted() && !shape.parts.scalesColumns();
                    addScaled(sum, values[i], plain ? 1f : Warp.shuffle(factor, leader + batch + i));
                }
                addScaled(total, sum, 1f);
            }
        }
    }

    private static void addScaled(float[] total, float[] values, float factor) {
        for (int i = 0; i < QUAD; i++) {
            total[i] = Math.fma(values[i], factor, total[i]);
        }
    }

    private static void store(float[] matrix, int row, int column, float[] quad, int width) {
        if (width % QUAD == 0) {
            Memory.store4(matrix, row * width + column, quad);
            return;
        }
        for (int i = 0; i < QUAD; i++) {
            if (column + i < width) {
                matrix[row * width + column + i] = quad[i];
            }
        }
    }
}
