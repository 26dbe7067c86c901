package io.gyre.kernels.attention;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.RowSum;
import io.gyre.kernels.spmm.Segments;
import io.gyre.runtime.Task;
import java.util.List;

/** A row's dot products all share one side. So a CPU thread makes a {@link RowSum} of their other sides, and then takes one. */
public final class RowScoreGradient extends HostVariant<ScoreGradient> {
    public RowScoreGradient() {
        super(ScoreGradient.class, "rows");
    }

    @Override
    public List<Task> tasks(ScoreGradient gradient, Planner planner) {
        return gradient.over(gradient.attention().segments(planner), RowScoreGradient.class);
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
        int headWidth = width / heads;
        HostWeights weights = new HostWeights(ofSources, ofTargets, normalizers);
        RowSum sum = new RowSum(reversed ? upstream : x, headWidth);
        float[] others = new float[headWidth];
        for (int item = first; item < first + count; item++) {
            int entry = item / heads * Segments.FIELDS;
            int head = item % heads;
            int row = segments[entry + Segments.ROW];
            int start = segments[entry + Segments.START];
            int own = row * heads + head;
            double ofMeans = 0;
            for (int i = row < targets && start == offsets[row] ? -1 : 0; i < segments[entry + Segments.LENGTH]; i++) {
                int other = i < 0 ? own : sources[start + i] * heads + head;
                if (i < 0 || other != own) {
                    int source = reversed ? own : other;
                    int target = reversed ? other : own;
                    float factor = weights.weight(source, target) * weights.slope(source, target);
                    sum.add(other * headWidth, factor);
                    ofMeans += factor * means[target];
                }
            }
            sum.moveTo(others, 0);
            float dot = HeadDots.dot(others, 0, reversed ? x : upstream, own * headWidth, headWidth);
            int partial = segments[entry + Segments.PARTIAL];
            float[] out = partial < 0 ? y : partials;
            out[partial < 0 ? own : partial * heads + head] = (float) (dot - ofMeans);
        }
    }
}
