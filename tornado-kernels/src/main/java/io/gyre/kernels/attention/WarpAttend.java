package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.TeamGrid;
import io.gyre.kernels.spmm.TeamSum;
import io.gyre.ptx.Occupancy;
import io.gyre.runtime.Task;
import java.util.List;

/** Each of the {@link HeadTeams} sums one {@link Segments segment} over one slice of one head. */
public final class WarpAttend extends WarpVariant<Attend> {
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
        Segments segments = HeadTeams.segments(attention, attend.width(), planner);
        HeadTeams shape = HeadTeams.of(attention, attend.width(), segments, planner);
        return segments.around(
                attend.width(),
                attend.y(),
                partials -> shape.grid()
                        .task(
                                WarpAttend.class,
                                "multiply",
                                attention.after(segments, attend.x(), attend.y(), partials, shape)));
    }

    @Occupancy(blocks = 8)
    static void multiply(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            float[] x,
            float[] y,
            float[] partials,
            HeadTeams shape) {
        int[] segment = HeadTeams.segment(segments, shape);
        float[] sums = TeamSum.newSums(shape.teams());
        HeadTeams.add(sums, segment, offsets, sources, ofSources, ofTargets, normalizers, x, x, false, shape);
        if (!TeamSum.join(sums, HeadTeams.word(shape), shape.teams()) || TeamGrid.isSpare(shape.grid())) {
            return;
        }
        int partial = segment[Segments.PARTIAL];
        if (partial < 0) {
            TeamSum.store(
                    y,
                    segment[Segments.ROW] * shape.heads() + HeadTeams.head(shape),
                    HeadTeams.word(shape),
                    sums,
                    shape.teams());
        } else {
            TeamSum.store(
                    partials,
                    partial * shape.heads() + HeadTeams.head(shape),
                    HeadTeams.word(shape),
                    sums,
                    shape.teams());
        }
    }
}
