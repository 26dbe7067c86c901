package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.Precision;
import io.gyre.ptx.Compare;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The k largest values in each row of x + addend + bias, and their columns. Among equals the lower columns are kept, and
 * a NaN counts as the largest float. The addend and the bias, which is one row, are optional.
 */
public record TopK(Buffer x, Buffer addend, Buffer bias, Pattern pattern, Buffer values) implements Operation {
    public TopK {
        pattern.require(values, x);
        addend.requireIfPresent("addend", (long) pattern.rows() * pattern.width());
        bias.requireIfPresent("bias", pattern.width());
    }

    static void select(
            int first,
            int count,
            float[] x,
            float[] addend,
            float[] bias,
            float[] values,
            int[] columns,
            int width,
            int k,
            boolean adds,
            boolean biased) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = first + t;
            // Each round finds the next in order.
            float last = Float.MAX_VALUE;
            int lastColumn = -1;
            for (int round = 0; round < k; round++) {
                float best = 0f;
                int bestColumn = -1;
                for (int column = 0; column < width; column++) {
                    float rank = rank(input(x, addend, bias, row * width + column, column, adds, biased));
                    int better = follows(rank, column, last, lastColumn)
                            & ((bestColumn < 0 ? 1 : 0) | (rank > best ? 1 : 0));
                    best = better == 1 ? rank : best;
                    bestColumn = better == 1 ? column : bestColumn;
                }
                last = best;
                lastColumn = bestColumn;
            }
            int slot = 0;
            for (int column = 0; column < width; column++) {
                float value = input(x, addend, bias, row * width + column, column, adds, biased);
                if (follows(rank(value), column, last, lastColumn) == 0) {
                    values[row * k + slot] = value;
                    Pattern.append(columns, row, slot++, column, width, k);
                }
            }
        }
    }

    /** 1 or 0, as TornadoVM is surer of arithmetic than of nested conditions. */
    private static int follows(float rank, int column, float other, int otherColumn) {
        return (rank < other ? 1 : 0) | ((rank == other ? 1 : 0) & (column > otherColumn ? 1 : 0));
    }

    static float input(float[] x, float[] addend, float[] bias, int at, int column, boolean adds, boolean biased) {
        return x[at] + (adds ? addend[at] : 0f) + (biased ? bias[column] : 0f);
    }

    /** What values are ordered by. */
    static float rank(float value) {
        return Compare.capped(value, Float.MAX_VALUE);
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(TopK.class, "select", pattern.rows(), arguments());
    }

    /** The operands in the definition's order. */
    Object[] arguments() {
        return new Object[] {
            x,
            addend,
            bias,
            values,
            pattern.columns(),
            pattern.width(),
            pattern.k(),
            addend.isPresent(),
            bias.isPresent()
        };
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(values, pattern.k()), new Output(pattern.columns(), 1));
    }

    @Override
    public double tolerance(Precision precision) {
        return 0;
    }
}
