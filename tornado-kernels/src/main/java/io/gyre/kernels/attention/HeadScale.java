package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = x, or its one {@code broadcast} row, with each head's columns times that head's factor: the gradient of {@link HeadDots}. */
public record HeadScale(Buffer factors, Buffer x, boolean broadcast, int rows, int heads, int width, Buffer y)
        implements Operation {
    public HeadScale {
        factors.require("factors", Element.FLOAT, (long) rows * heads);
        x.require("x", Element.FLOAT, (broadcast ? 1L : rows) * width);
        y.require("y", Element.FLOAT, (long) rows * width);
    }

    static void multiply(
            int first, int count, float[] factors, float[] x, float[] y, int width, int headWidth, boolean broadcast) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = factors[(first + t) / headWidth] * x[broadcast ? (first + t) % width : first + t];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                HeadScale.class, "multiply", (long) rows * width, factors, x, y, width, width / heads, broadcast);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, width));
    }
}
