package io.gyre.kernels.attention;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = the matrix of attention weights times x, where each head has its own run of the columns. Reversed, it is x's gradient. */
public record Attend(Attention attention, Buffer x, int width, Buffer y) implements Operation {
    public Attend {
        if (width % attention.heads() != 0) {
            throw new IllegalArgumentException(attention.heads() + " heads cannot share " + width + " columns");
        }
        x.require("x", Element.FLOAT, (long) attention.a().columns() * width);
        y.require("y", Element.FLOAT, (long) attention.a().rows() * width);
    }

    static void multiply(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            int heads,
            boolean reversed,
            int targets,
            float[] x,
            float[] y,
            int width) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / width;
            int column = (first + t) % width;
            int head = column / (width / heads);
            double total = 0;
            if (row < targets) {
                total = (double) Attention.weight(ofSources, ofTargets, normalizers, row, row, 1, head, heads, reversed)
                        * x[first + t];
            }
            int end = offsets[row + 1];
            for (int edge = offsets[row]; edge < end; edge++) {
                int other = sources[edge];
                total += (double) Attention.weight(
                                ofSources, ofTargets, normalizers, row, other, 0, head, heads, reversed)
                        * x[other * width + column];
            }
            y[first + t] = (float) total;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Attend.class,
                "multiply",
                (long) attention.a().rows() * width,
                attention.between(List.of(), x, y, width));
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, width));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
