package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** For each row and head, the dot product of the head's columns of x and of {@code other}, which may be one {@code broadcast} row. */
public record HeadDots(Buffer x, Buffer other, boolean broadcast, int rows, int heads, int width, Buffer y)
        implements Operation {
    public HeadDots {
        x.require("x", Element.FLOAT, (long) rows * width);
        other.require("other", Element.FLOAT, (broadcast ? 1L : rows) * width);
        y.require("y", Element.FLOAT, (long) rows * heads);
    }

    static void multiply(
            int first, int count, float[] x, float[] other, float[] y, int heads, int headWidth, boolean broadcast) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = dot(
                    x,
                    (first + t) * headWidth,
                    other,
                    (broadcast ? (first + t) % heads : first + t) * headWidth,
                    headWidth);
        }
    }

    static float dot(float[] left, int leftStart, float[] right, int rightStart, int length) {
        float total = 0f;
        for (int i = 0; i < length; i++) {
            total += left[leftStart + i] * right[rightStart + i];
        }
        return total;
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(HeadDots.class, "multiply", (long) rows * heads, x, other, y, heads, width / heads, broadcast);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, heads));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
