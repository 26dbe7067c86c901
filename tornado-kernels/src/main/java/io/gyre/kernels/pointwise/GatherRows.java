package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Row i of y = row {@code picks[i]} of x. */
public record GatherRows(Buffer x, Buffer picks, int columns, Buffer y) implements Operation {

    public GatherRows {
        x.require("x", Element.FLOAT, columns);
        picks.require("picks", Element.INT, 0);
        y.require("y", Element.FLOAT, (long) picks.length() * columns);
    }

    static void gather(int first, int count, float[] x, int[] picks, float[] y, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = x[picks[(first + t) / columns] * columns + (first + t) % columns];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(GatherRows.class, "gather", (long) picks.length() * columns, x, picks, y, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
