package io.gyre.kernels.attention;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.Segments;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** A CPU thread takes whole {@link Segments segments}, and so computes each weight once. */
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
        for (int entry = first * Segments.FIELDS; entry < (first + count) * Segments.FIELDS; entry += Segments.FIELDS) {
            int row = segments[entry + Segments.ROW];
            int start = segments[entry + Segments.START];
            int partial = segments[entry + Segments.PARTIAL];
            float[] out = partial < 0 ? y : partials;
            int at = (partial < 0 ? row : partial) * width;
            Arrays.fill(out, at, at + width, 0f);
            for (int i = row < targets && start == offsets[row] ? -1 : 0; i < segments[entry + Segments.LENGTH]; i++) {
                int other = i < 0 ? row : sources[start + i];
                for (int head = 0; head < heads; head++) {
                    float weight = Attention.weight(
                            ofSources, ofTargets, normalizers, row, other, i >>> 31, head, heads, reversed);
                    for (int column = head * headWidth; column < (head + 1) * headWidth; column++) {
                        out[at + column] += weight * x[other * width + column];
                    }
                }
            }
        }
    }
}
