package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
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
            int head = (first + t) % heads;
            int end = offsets[row + 1];
            float own = ofTargets[first + t];
            float most = ofSources[first + t];
            for (int edge = offsets[row]; edge < end; edge++) {
                most = Math.max(most, ofSources[sources[edge] * heads + head]);
            }
            float top = Attention.score(most + own);
            double total = 0;
            for (int edge = offsets[row]; edge < end; edge++) {
                double term = Math.exp(Attention.score(ofSources[sources[edge] * heads + head] + own) - top);
                total += sources[edge] == row ? 0 : term;
            }
            total += Math.exp(Attention.score(ofSources[first + t] + own) - top);
            normalizers[2 * (first + t)] = top;
            normalizers[2 * (first + t) + 1] = (float) (1 / total);
        }
    }

    @Override
    public Task.Loop definition() {
        SparseMatrix a = attention.a();
        return Task.loop(
                Normalizers.class,
                "measure",
                (long) a.rows() * attention.heads(),
                a.offsets(),
                a.sources(),
                attention.ofSources(),
                attention.ofTargets(),
                attention.normalizers(),
                attention.heads());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(attention.normalizers(), 1));
    }
}
