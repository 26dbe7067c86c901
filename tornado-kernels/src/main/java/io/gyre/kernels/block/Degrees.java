package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The scale that normalises each row of a: 1 over its number of entries, or if it is {@code symmetric}, over the root of
 * their weight. An empty row gets 0.
 *
 * @param looped whether a row that could have a diagonal entry, and has none, is first given one of weight 1
 * @param loops 1 for each row that was given one, and otherwise 0
 */
public record Degrees(SparseMatrix a, boolean symmetric, boolean looped, Buffer scale, Buffer loops)
        implements Operation {
    public Degrees {
        scale.require("scale", Element.FLOAT, a.rows());
        loops.require("loops", Element.FLOAT, a.rows());
    }

    /** Into new scratch. */
    public static Degrees of(SparseMatrix a, boolean symmetric, boolean looped) {
        return new Degrees(
                a, symmetric, looped, Buffer.scratch(Element.FLOAT, a.rows()), Buffer.scratch(Element.FLOAT, a.rows()));
    }

    static void measure(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] scale,
            float[] loops,
            int loopedRows,
            boolean weighs,
            boolean symmetric) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = first + t;
            int loop = row < loopedRows ? 1 : 0;
            double degree = 0;
            int end = offsets[row + 1];
            for (int entry = offsets[row]; entry < end; entry++) {
                loop &= sources[entry] == row ? 0 : 1;
                degree += weighs ? weights[entry] : 1f;
            }
            degree += loop;
            loops[row] = (float) loop;
            scale[row] = degree > 0 ? (float) (1 / (symmetric ? Math.sqrt(degree) : degree)) : 0f;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Degrees.class,
                "measure",
                a.rows(),
                a.offsets(),
                a.sources(),
                a.weights(),
                scale,
                loops,
                looped ? a.columns() : 0,
                symmetric && a.weights().isPresent(),
                symmetric);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(scale, 1), new Output(loops, 1));
    }
}
