package io.gyre.kernels.norm;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** The gradient of the input of {@link Standardize}, from that of its output y and their {@link RowProjections}. */
public record StandardizeGradient(
        Buffer gradient, Buffer y, Buffer moments, Buffer projections, int rows, int columns, Buffer result)
        implements Operation {

    public StandardizeGradient {
        gradient.require("gradient", Element.FLOAT, (long) rows * columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
        moments.require("moments", Element.FLOAT, 2L * rows);
        projections.require("projections", Element.FLOAT, 2L * rows);
        result.require("result", Element.FLOAT, (long) rows * columns);
    }

    static void apply(
            int first,
            int count,
            float[] gradient,
            float[] y,
            float[] moments,
            float[] projections,
            float[] result,
            int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            double rest = (double) gradient[first + t]
                    - projections[2 * row]
                    - (double) y[first + t] * projections[2 * row + 1];
            result[first + t] = (float) (rest * moments[2 * row + 1]);
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                StandardizeGradient.class,
                "apply",
                (long) rows * columns,
                gradient,
                y,
                moments,
                projections,
                result,
                columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(result, columns));
    }
}
