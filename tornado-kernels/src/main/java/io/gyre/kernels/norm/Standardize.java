package io.gyre.kernels.norm;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = x with each row brought to mean 0 and variance 1, given its {@link RowMoments}. */
public record Standardize(Buffer x, Buffer moments, int rows, int columns, Buffer y) implements Operation {

    public Standardize {
        x.require("x", Element.FLOAT, (long) rows * columns);
        moments.require("moments", Element.FLOAT, 2L * rows);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    static void apply(int first, int count, float[] x, float[] moments, float[] y, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            y[first + t] = (x[first + t] - moments[2 * row]) * moments[2 * row + 1];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Standardize.class, "apply", (long) rows * columns, x, moments, y, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
