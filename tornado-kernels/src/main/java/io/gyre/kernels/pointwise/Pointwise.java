package io.gyre.kernels.pointwise;

import io.gyre.kernels.Keys;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = dropout(relu(x + addend + bias)), in one pass. Every stage is optional; the bias is one row. */
public record Pointwise(
        Buffer x, Buffer addend, Buffer bias, boolean relu, Dropout dropout, int rows, int columns, Buffer y)
        implements Operation {
    public Pointwise {
        x.require("x", Element.FLOAT, (long) rows * columns);
        addend.requireIfPresent("addend", (long) rows * columns);
        bias.requireIfPresent("bias", columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    public static Pointwise copy(Buffer from, Buffer to) {
        return new Pointwise(from, Buffer.NO_FLOATS, Buffer.NO_FLOATS, false, Dropout.NONE, 1, from.length(), to);
    }

    static void apply(
            int first,
            int count,
            float[] x,
            float[] addend,
            float[] bias,
            int[] random,
            int[] nodes,
            float[] y,
            int columns,
            boolean adds,
            boolean biased,
            boolean relu,
            boolean renumbered,
            int site,
            int threshold,
            float scale) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            int column = (first + t) % columns;
            float value = x[first + t];
            if (adds) {
                value += addend[first + t];
            }
            if (biased) {
                value += bias[column];
            }
            int rowKey = threshold > 0 ? Keys.of(random[0], random[1], site, renumbered ? nodes[row] : row) : 0;
            y[first + t] = activate(value, rowKey, column, relu, threshold, scale);
        }
    }

    static float activate(float sum, int rowKey, int column, boolean relu, int threshold, float scale) {
        float value = sum;
        if (relu) {
            value = value < 0f ? 0f : value;
        }
        if (threshold > 0) {
            value = Dropout.draw(rowKey, column) < threshold ? 0f : value * scale;
        }
        return value;
    }

    @Override
    public Task.Loop definition() {
        return loop(Pointwise.class, (long) rows * columns);
    }

    /** A loop over the owner's {@code apply}, which takes the definition's parameters. */
    Task.Loop loop(Class<?> owner, long count) {
        return Task.loop(
                owner,
                "apply",
                count,
                x,
                addend,
                bias,
                dropout.random(),
                dropout.nodes(),
                y,
                columns,
                addend.isPresent(),
                bias.isPresent(),
                relu,
                dropout.nodes().isPresent(),
                dropout.site(),
                dropout.threshold(),
                dropout.scale());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
