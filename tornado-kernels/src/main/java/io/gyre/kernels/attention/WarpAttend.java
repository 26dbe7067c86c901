package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.Segments;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Task;
import java.util.List;

/** A thread sums one {@link Segments segment} over up to eight columns of one head, which share each weight. */
public final class WarpAttend extends WarpVariant<Attend> {
    private static final int THREADS = 128;
    private static final int RUN = 8;

    public WarpAttend() {
        super(Attend.class);
    }

    @Override
    public boolean supports(Attend attend, Planner planner) {
        return Segments.canCut(attend.attention().a());
    }

    @Override
    public List<Task> tasks(Attend attend, Planner planner) {
        Attention attention = attend.attention();
        Segments segments = attention.segments(planner);
        long items =
                (long) segments.count() * attention.heads() * Math.ceilDiv(attend.width() / attention.heads(), RUN);
        return segments.around(
                attend.width(),
                attend.y(),
                partials -> Task.warps(
                        WarpAttend.class,
                        "multiply",
                        Math.ceilDiv(items, THREADS),
                        THREADS,
                        attention.between(
                                List.of(segments.table()),
                                attend.x(),
                                attend.y(),
                                partials,
                                attend.width(),
                                segments.count())));
    }

    static void multiply(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            int heads,
            boolean reversed,
            int targets,
            float[] x,
            float[] y,
            float[] partials,
            int width,
            int count) {
        int headWidth = width / heads;
        int runs = (headWidth + RUN - 1) / RUN;
        int item = Grid.block() * THREADS + Grid.thread();
        if (item / (heads * runs) >= count) {
            return;
        }
        int entry = item / (heads * runs) * Segments.FIELDS;
        int head = item / runs % heads;
        int column = head * headWidth + item % runs * RUN;
        int left = (head + 1) * headWidth - column;
        int row = segments[entry + Segments.ROW];
        int start = segments[entry + Segments.START];
        float[] sums = new float[RUN];
        if (row < targets && start == offsets[row]) {
            add(
                    sums,
                    x,
                    row * width + column,
                    left,
                    headWidth,
                    Attention.weight(ofSources, ofTargets, normalizers, row, row, 1, head, heads, reversed));
        }
        int end = start + segments[entry + Segments.LENGTH];
        for (int edge = start; edge < end; edge++) {
            int other = sources[edge];
            add(
                    sums,
                    x,
                    other * width + column,
                    left,
                    headWidth,
                    Attention.weight(ofSources, ofTargets, normalizers, row, other, 0, head, heads, reversed));
        }
        int partial = segments[entry + Segments.PARTIAL];
        for (int done = 0; done < RUN; done += 4) {
            float[] quad = {sums[done], sums[done + 1], sums[done + 2], sums[done + 3]};
            if (partial < 0) {
                Runs.store(y, row * width + column + done, quad, left - done, headWidth);
            } else {
                Runs.store(partials, partial * width + column + done, quad, left - done, headWidth);
            }
        }
    }

    private static void add(float[] sums, float[] x, int at, int left, int headWidth, float weight) {
        float[] values = new float[RUN];
        Runs.load(values, x, at, left, headWidth);
        for (int i = 0; i < RUN; i++) {
            sums[i] = Math.fma(values[i], weight, sums[i]);
        }
    }
}
