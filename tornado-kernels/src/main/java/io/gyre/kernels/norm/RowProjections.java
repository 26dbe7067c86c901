package io.gyre.kernels.norm;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Row i of projections = the means over row i of the gradient, and of the gradient times y. */
public record RowProjections(Buffer gradient, Buffer y, int rows, int columns, Buffer projections)
        implements Operation {

    public RowProjections {
        gradient.require("gradient", Element.FLOAT, (long) rows * columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
        projections.require("projections", Element.FLOAT, 2L * rows);
    }

    static void project(int first, int count, float[] gradient, float[] y, float[] projections, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int start = (first + t) * columns;
            double sum = 0;
            double dot = 0;
            for (int i = 0; i < columns; i++) {
                double value = gradient[start + i];
                sum += value;
                dot += value * y[start + i];
            }
            projections[2 * (first + t)] = (float) (sum / columns);
            projections[2 * (first + t) + 1] = (float) (dot / columns);
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(RowProjections.class, "project", rows, gradient, y, projections, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(projections, 2));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
