package io.gyre.kernels.norm;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Row i of moments = the mean of row i of x, and 1 / sqrt(its variance + 1e-5). */
public record RowMoments(Buffer x, int rows, int columns, Buffer moments) implements Operation {

    static final double EPSILON = 1e-5;

    public RowMoments {
        x.require("x", Element.FLOAT, (long) rows * columns);
        moments.require("moments", Element.FLOAT, 2L * rows);
    }

    static void measure(int first, int count, float[] x, float[] moments, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int start = (first + t) * columns;
            // Measured from the first element, so that a large mean does not cancel the variance.
            double origin = x[start];
            double sum = 0;
            double squares = 0;
            for (int i = 0; i < columns; i++) {
                double value = x[start + i] - origin;
                sum += value;
                squares += value * value;
            }
            double mean = sum / columns;
            moments[2 * (first + t)] = (float) (origin + mean);
            moments[2 * (first + t) + 1] = (float) (1 / Math.sqrt(squares / columns - mean * mean + EPSILON));
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(RowMoments.class, "measure", rows, x, moments, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(moments, 2));
    }
}
