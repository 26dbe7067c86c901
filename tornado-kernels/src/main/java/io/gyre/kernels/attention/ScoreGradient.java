package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The gradient of the targets' scores, or if the attention is reversed, of the sources'. An edge u -> v adds its weight,
 * times LeakyReLU's slope, times the amount by which the head's dot product of upstream[v] and x[u] exceeds {@code means[v]}.
 *
 * @param upstream the gradient of {@link Attend}'s result
 * @param means the {@link HeadDots} of that result and its gradient
 */
public record ScoreGradient(Attention attention, Buffer x, Buffer upstream, Buffer means, int width, Buffer y)
        implements Operation.Fused {
    public ScoreGradient {
        SparseMatrix a = attention.a();
        long targets = attention.targets();
        x.require("x", Element.FLOAT, (long) (attention.reversed() ? a.rows() : a.columns()) * width);
        upstream.require("upstream", Element.FLOAT, targets * width);
        means.require("means", Element.FLOAT, targets * attention.heads());
        y.require("y", Element.FLOAT, (long) a.rows() * attention.heads());
    }

    /** @param owner has the loop {@code sum}, with an item for each segment and head */
    List<Task> over(Segments segments, Class<?> owner) {
        int heads = attention.heads();
        return segments.around(
                heads,
                y,
                partials -> Task.loop(
                        owner,
                        "sum",
                        (long) segments.count() * heads,
                        attention.between(List.of(segments.table()), x, upstream, means, y, partials, width)));
    }

    static void sum(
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
            float[] upstream,
            float[] means,
            float[] y,
            float[] partials,
            int width) {
        for (@Parallel int t = 0; t < count; t++) {
            int entry = (first + t) / heads * Segments.FIELDS;
            int head = (first + t) % heads;
            int row = segments[entry + Segments.ROW];
            int start = segments[entry + Segments.START];
            int length = segments[entry + Segments.LENGTH];
            int hasLoop = (row < targets ? 1 : 0) & (start == offsets[row] ? 1 : 0);
            double total = 0;
            for (int i = -hasLoop; i < length; i++) {
                int other = i < 0 ? row : sources[start + i];
                int source = reversed ? row : other;
                int target = reversed ? other : row;
                float slope = Attention.slope(ofSources[source * heads + head] + ofTargets[target * heads + head]);
                float dot = HeadDots.dot(
                        upstream,
                        (target * heads + head) * (width / heads),
                        x,
                        (source * heads + head) * (width / heads),
                        width / heads);
                total +=
                        Attention.weight(ofSources, ofTargets, normalizers, row, other, i >>> 31, head, heads, reversed)
                                * slope
                                * (dot - means[target * heads + head]);
            }
            int partial = segments[entry + Segments.PARTIAL];
            if (partial < 0) {
                y[row * heads + head] = (float) total;
            } else {
                partials[partial * heads + head] = (float) total;
            }
        }
    }

    @Override
    public List<Task.Loop> definitions() {
        return over(Segments.uncut(attention.a()), ScoreGradient.class).stream()
                .map(Task.Loop.class::cast)
                .toList();
    }

    /** Terms cancel, and a row's sum is often 0, so errors are measured against the whole matrix. */
    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, attention.a().rows() * attention.heads()));
    }
}
