package io.gyre.kernels.attention;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.RowSum;
import io.gyre.kernels.spmm.Segments;
import io.gyre.runtime.Task;
import java.util.List;

/** A CPU thread takes whole {@link Segments segments}, and makes one {@link RowSum} for each head. */
public final class RowAttend extends HostVariant<Attend> {
    public RowAttend() {
        super(Attend.class, "rows");
    }

    @Override
    public boolean supports(Attend attend, Planner planner) {
        return Segments.canCut(attend.attention().a());
    }

    @Override
    public List<Task> tasks(Attend attend, Planner planner) {
        Segments segments = attend.attention().segments(planner);
        return segments.around(
                attend.width(),
                attend.y(),
                partials -> Task.loop(
                        RowAttend.class,
                        "multiply",
                        segments.count(),
                        attend.attention()
                                .between(List.of(segments.table()), attend.x(), attend.y(), partials, attend.width())));
    }

    static void multiply(
            int first,
            int count,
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
            int width) {
        int headWidth = width / heads;
        HostWeights weights = new HostWeights(ofSources, ofTargets, normalizers);
        RowSum sum = new RowSum(x, headWidth);
        for (int entry = first * Segments.FIELDS; entry < (first + count) * Segments.FIELDS; entry += Segments.FIELDS) {
            int row = segments[entry + Segments.ROW];
            int start = segments[entry + Segments.START];
            int partial = segments[entry + Segments.PARTIAL];
            int firstTerm = row < targets && start == offsets[row] ? -1 : 0;
            for (int head = 0; head < heads; head++) {
                for (int i = firstTerm; i < segments[entry + Segments.LENGTH]; i++) {
                    int own = row * heads + head;
                    int other = i < 0 ? own : sources[start + i] * heads + head;
                    if (i < 0 || other != own) {
                        sum.add(other * headWidth, weights.weight(reversed ? own : other, reversed ? other : own));
                    }
                }
                sum.moveTo(partial < 0 ? y : partials, (partial < 0 ? row : partial) * width + head * headWidth);
            }
        }
    }
}
