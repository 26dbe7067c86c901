package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Fills the normalizers of attention that is not reversed. */
public record Normalizers(Attention attention) implements Operation {
    public Normalizers {
        if (attention.reversed()) {
            throw new IllegalArgumentException("a softmax runs over a target's row");
        }
    }

    static void measure(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            int heads) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / heads;
            float own = ofTargets[first + t];
            float top = top(offsets, sources, ofSources, own, first + t, 0, 1, heads);
            double total = Math.exp(Attention.score(ofSources[first + t] + own) - top)
                    + total(offsets, sources, ofSources, own, top, row, (first + t) % heads, 0, 1, heads);
            normalizers[2 * (first + t)] = top;
            normalizers[2 * (first + t) + 1] = (float) (1 / total);
        }
    }

    /** The largest score of the self loop, and of every {@code stride}-th edge after the {@code skipped} ones. */
    static float top(
            int[] offsets, int[] sources, float[] ofSources, float own, int item, int skipped, int stride, int heads) {
        float most = ofSources[item];
        int end = offsets[item / heads + 1];
        for (int edge = offsets[item / heads] + skipped; edge < end; edge += stride) {
            most = Math.max(most, ofSources[sources[edge] * heads + item % heads]);
        }
        return Attention.score(most + own);
    }

    /** The sum of the exponentials of those edges. */
    static double total(
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float own,
            float top,
            int row,
            int head,
            int skipped,
            int stride,
            int heads) {
        double total = 0;
        int end = offsets[row + 1];
        for (int edge = offsets[row] + skipped; edge < end; edge += stride) {
            double term = Math.exp(Attention.score(ofSources[sources[edge] * heads + head] + own) - top);
            total += sources[edge] == row ? 0 : term;
        }
        return total;
    }

    Object[] arguments() {
        return new Object[] {
            attention.a().offsets(),
            attention.a().sources(),
            attention.ofSources(),
            attention.ofTargets(),
            attention.normalizers(),
            attention.heads()
        };
    }

    int items() {
        return attention.a().rows() * attention.heads();
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Normalizers.class, "measure", items(), arguments());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(attention.normalizers(), 1));
    }
}
