package io.gyre.kernels.reduce;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** sums[j] = the sum of x[i, j] over all rows i. */
public record ColumnSum(Buffer x, int rows, int columns, Buffer sums) implements Operation {
    public ColumnSum {
        x.require("x", Element.FLOAT, (long) rows * columns);
        sums.require("sums", Element.FLOAT, columns);
    }

    static void sum(int first, int count, float[] x, float[] sums, int rows, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            double total = 0;
            for (int row = 0; row < rows; row++) {
                total += x[row * columns + first + t];
            }
            sums[first + t] = (float) total;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(ColumnSum.class, "sum", columns, x, sums, rows, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(sums, columns));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
