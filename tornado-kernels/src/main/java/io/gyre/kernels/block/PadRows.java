package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = x, followed by rows of zeros: the gradient of taking a matrix's first rows. */
public record PadRows(Buffer x, int rows, int allRows, int columns, Buffer y) implements Operation {
    public PadRows {
        x.require("x", Element.FLOAT, (long) rows * columns);
        y.require("y", Element.FLOAT, (long) allRows * columns);
    }

    static void pad(int first, int count, float[] x, float[] y, int length) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = first + t < length ? x[first + t] : 0f;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(PadRows.class, "pad", (long) allRows * columns, x, y, rows * columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
