package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Halves;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * {@link WarpSpmm} on a copy of x in 16-bit floats, which halves what each edge fetches. One pass finds the largest value,
 * and a second scales by the power of two that brings it just under 2^15. So nothing overflows, and values down to 2^-28
 * of the largest keep all 11 bits.
 */
public final class HalfSpmm extends WarpVariant<Spmm> {
    private static final int THREADS = 256;
    private static final int WARPS = THREADS / Warp.SIZE;

    /** The columns that a thread converts at once. */
    private static final int RUN = 8;

    /** @param blocks those of both passes, which go through the runs of x in strides */
    record Shape(int rows, int width, int stride, int skew, boolean scaled, int blocks) {
        int runsPerRow() {
            return 2 * stride / RUN;
        }
    }

    public HalfSpmm() {
        super(Spmm.class);
    }

    @Override
    public String name() {
        return "half";
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return planner.precision() == Precision.HALF
                && Segments.canCut(spmm.a())
                && (long) spmm.a().columns() * stride(spmm) <= Buffer.LONGEST / 2;
    }

    /** A narrower row is one cache line anyway, and fewer reads do not repay the two passes. */
    @Override
    public int preference(Spmm spmm, Planner planner) {
        return spmm.width() > WarpSpmm.SLICE && WarpSpmm.reads(spmm.a()) >= WarpSpmm.READS_TO_SLICE ? 2 : 0;
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        int rows = spmm.a().columns();
        int stride = stride(spmm);
        Buffer scale = spmm.a().columnScale();
        int blocks = Math.clamp(
                (long) rows * stride / (4 * THREADS), 1, 8 * planner.device().processors());
        Shape shape = new Shape(rows, spmm.width(), stride, WarpSpmm.skew(planner.device()), scale.isPresent(), blocks);
        Buffer largest = Buffer.scratch(Element.INT, blocks);
        Buffer staged = Buffer.scratch(Element.FLOAT, shape.skew + (long) rows * stride);
        Buffer unit = Buffer.scratch(Element.FLOAT, 1);
        List<Task> tasks = new ArrayList<>(List.of(
                Task.warps(HalfSpmm.class, "measure", blocks, THREADS, spmm.x(), scale, largest, shape),
                Task.warps(HalfSpmm.class, "convert", blocks, THREADS, spmm.x(), scale, largest, staged, unit, shape)));
        tasks.addAll(
                WarpSpmm.tasks(spmm, new WarpSpmm.Input(staged, stride, shape.skew, Buffer.NO_FLOATS, unit), planner));
        return tasks;
    }

    private static int stride(Spmm spmm) {
        return WarpSpmm.alignedStride(Math.ceilDiv(spmm.width(), 2));
    }

    /** The bits of absolute values are ordered as they are. */
    static void measure(float[] x, float[] scale, int[] largest, Shape shape) {
        int most = 0;
        for (int run = Grid.block() * THREADS + Grid.thread();
                run < shape.rows * shape.runsPerRow();
                run += shape.blocks * THREADS) {
            for (float value : load(x, scale, run, shape)) {
                most = Math.max(most, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
            }
        }
        most = largestOfBlock(most);
        if (Grid.thread() == 0) {
            largest[Grid.block()] = most;
        }
    }

    /** It starts at the end of x, which the first pass has left in the cache. */
    static void convert(float[] x, float[] scale, int[] largest, float[] staged, float[] unit, Shape shape) {
        int most = 0;
        for (int block = Grid.thread(); block < shape.blocks; block += THREADS) {
            most = Math.max(most, largest[block]);
        }
        int exponent = Math.min(Math.max(largestOfBlock(most) >> 23, 15), 254);
        float factor = Float.intBitsToFloat((268 - exponent) << 23);
        if (Grid.block() + Grid.thread() == 0) {
            unit[0] = Float.intBitsToFloat((exponent - 14) << 23);
        }
        int runs = shape.rows * shape.runsPerRow();
        for (int run = runs - (Grid.block() + 1) * THREADS + Grid.thread(); run >= 0; run -= shape.blocks * THREADS) {
            float[] values = load(x, scale, run, shape);
            float[] pairs = new float[RUN / 2];
            for (int i = 0; i < pairs.length; i++) {
                pairs[i] = Halves.pack(values[2 * i] * factor, values[2 * i + 1] * factor);
            }
            Memory.store4(staged, shape.skew + run * pairs.length, pairs);
        }
    }

    private static float[] load(float[] x, float[] scale, int run, Shape shape) {
        int row = run / shape.runsPerRow();
        int column = run % shape.runsPerRow() * RUN;
        float[] values = new float[RUN];
        Runs.load(values, x, row * shape.width + column, shape.width - column, shape.width);
        for (int i = 0; shape.scaled && i < RUN; i++) {
            values[i] *= scale[row];
        }
        return values;
    }

    private static int largestOfBlock(int value) {
        int[] ofWarps = Grid.sharedInts(WARPS);
        int most = Warp.max(value);
        if ((Grid.thread() & (Warp.SIZE - 1)) == 0) {
            ofWarps[Grid.thread() >> 5] = most;
        }
        Grid.barrier();
        return Warp.max(ofWarps[Grid.thread() & (WARPS - 1)]);
    }
}
