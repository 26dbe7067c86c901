package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.TeamGrid;
import io.gyre.kernels.spmm.TeamSum;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * A row's dot products all share one side. So each of the {@link HeadTeams} sums their other sides, and then takes one. A head
 * of several slices gets a part from each, and a last pass adds those.
 */
public final class WarpScoreGradient extends WarpVariant<ScoreGradient> {
    public WarpScoreGradient() {
        super(ScoreGradient.class);
    }

    @Override
    public boolean supports(ScoreGradient gradient, Planner planner) {
        return Segments.canCut(gradient.attention().a());
    }

    @Override
    public List<Task> tasks(ScoreGradient gradient, Planner planner) {
        Attention attention = gradient.attention();
        Segments segments = HeadTeams.segments(attention, gradient.width(), planner);
        HeadTeams shape = HeadTeams.of(attention, gradient.width(), segments, planner);
        int rows = attention.a().rows();
        int width = shape.heads() * shape.teams().slices();
        Buffer parts = width == shape.heads() ? gradient.y() : Buffer.scratch(Element.FLOAT, (long) rows * width);
        Buffer others = attention.reversed() ? gradient.upstream() : gradient.x();
        Buffer own = attention.reversed() ? gradient.x() : gradient.upstream();
        List<Task> tasks = new ArrayList<>(segments.around(
                width,
                parts,
                partials -> shape.grid()
                        .task(
                                WarpScoreGradient.class,
                                "sum",
                                attention.after(segments, others, own, gradient.means(), parts, partials, shape))));
        if (width > shape.heads()) {
            tasks.add(new HeadDots(parts, Buffer.ones(width), true, rows, shape.heads(), width, gradient.y())
                    .definition());
        }
        return tasks;
    }

    @Occupancy(blocks = 8)
    static void sum(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            float[] others,
            float[] own,
            float[] means,
            float[] parts,
            float[] partials,
            HeadTeams shape) {
        int[] segment = HeadTeams.segment(segments, shape);
        float[] sums = TeamSum.newSums(shape.teams());
        float ofMeans = HeadTeams.add(
                sums, segment, offsets, sources, ofSources, ofTargets, normalizers, others, means, true, shape);
        int row = segment[Segments.ROW] * shape.heads() + HeadTeams.head(shape);
        float[] values = TeamSum.row(own, row, HeadTeams.word(shape), shape.teams());
        float dot = HeadDots.dot(sums, 0, values, 0, sums.length);
        float part = Warp.sum(
                HeadTeams.slice(shape) == 0 ? dot - ofMeans : dot, shape.teams().size());
        if (TeamSum.member(shape.teams()) > 0 || TeamGrid.isSpare(shape.grid())) {
            return;
        }
        int partial = segment[Segments.PARTIAL];
        if (partial < 0) {
            parts[row * shape.teams().slices() + HeadTeams.slice(shape)] = part;
        } else {
            partials[
                    (partial * shape.heads() + HeadTeams.head(shape))
                                    * shape.teams().slices()
                            + HeadTeams.slice(shape)] = part;
        }
    }
}
