package io.gyre.kernels.quantize;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** norms[j] = factor times column j's Euclidean norm, or its {@code largest} absolute value. */
public record ColumnNorms(Buffer x, int rows, int columns, boolean largest, float factor, Buffer norms)
        implements Operation {
    /** From 1 bit on, the step that rounds a standard normal variable with the least squared error (Max 1960). */
    private static final double[] STEPS = {1.596, 0.996, 0.586, 0.335};

    public ColumnNorms {
        x.require("x", Element.FLOAT, (long) rows * columns);
        norms.require("norms", Element.FLOAT, columns);
    }

    /**
     * Each column's unit for {@link Coding#symmetric} codes: from its root mean square at up to 4 bits. Wider codes span
     * the whole column, since clipping the values of hubs would cost more than finer steps gain.
     */
    public static ColumnNorms units(Buffer x, int rows, int columns, int bits, Buffer units) {
        return spansColumn(bits)
                ? new ColumnNorms(
                        x, rows, columns, true, 1f / Coding.symmetric(bits).magnitude(), units)
                : new ColumnNorms(x, rows, columns, false, (float) (STEPS[bits - 1] / 2 / Math.sqrt(rows)), units);
    }

    /** Whether {@link #units} go by the largest value. */
    public static boolean spansColumn(int bits) {
        return bits > STEPS.length;
    }

    /** Row c of the norms is of the rows c * chunk to (c + 1) * chunk. */
    static void measure(
            int first,
            int count,
            float[] x,
            float[] norms,
            int rows,
            int columns,
            int chunk,
            boolean largest,
            float factor) {
        for (@Parallel int t = 0; t < count; t++) {
            int firstRow = (first + t) / columns * chunk;
            int start = firstRow * columns + (first + t) % columns;
            int height = Math.min(chunk, rows - firstRow);
            double total = 0;
            for (int row = 0; row < height; row++) {
                double value = x[start + row * columns];
                double square = value * value;
                total = !largest ? total + square : square > total ? square : total;
            }
            norms[first + t] = (float) (factor * Math.sqrt(total));
        }
    }

    @Override
    public Task.Loop definition() {
        return inChunks(rows);
    }

    Task.Loop inChunks(int chunk) {
        long count = (long) Math.ceilDiv(rows, chunk) * columns;
        return Task.loop(ColumnNorms.class, "measure", count, x, norms, rows, columns, chunk, largest, factor);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(norms, 1));
    }
}
