package io.gyre.kernels.quantize;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** norms[j] = factor times the square root of the sum of x[i, j]^2 over all rows i. */
public record ColumnNorms(Buffer x, int rows, int columns, float factor, Buffer norms) implements Operation {
    /** For 1 to 8 bits, the step that rounds a standard normal variable with the least squared error (Max 1960). */
    private static final double[] STEPS = {1.596, 0.996, 0.586, 0.335, 0.188, 0.104, 0.0569, 0.0308};

    public ColumnNorms {
        x.require("x", Element.FLOAT, (long) rows * columns);
        norms.require("norms", Element.FLOAT, columns);
    }

    /** Each column's unit for {@link Coding#symmetric} codes, from its root mean square. */
    public static ColumnNorms units(Buffer x, int rows, int columns, int bits, Buffer units) {
        return new ColumnNorms(x, rows, columns, (float) (STEPS[bits - 1] / 2 / Math.sqrt(rows)), units);
    }

    /** Row c of the norms is of the rows c * chunk to (c + 1) * chunk. */
    static void measure(
            int first, int count, float[] x, float[] norms, int rows, int columns, int chunk, float factor) {
        for (@Parallel int t = 0; t < count; t++) {
            int firstRow = (first + t) / columns * chunk;
            int start = firstRow * columns + (first + t) % columns;
            int height = Math.min(chunk, rows - firstRow);
            double total = 0;
            for (int row = 0; row < height; row++) {
                double value = x[start + row * columns];
                total += value * value;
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
        return Task.loop(ColumnNorms.class, "measure", count, x, norms, rows, columns, chunk, factor);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(norms, 1));
    }
}
