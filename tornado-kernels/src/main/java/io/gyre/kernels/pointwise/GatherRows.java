package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Row i of y = row {@code picks[i]} of x, or zeros for a pick of -1. */
public record GatherRows(Buffer x, Buffer picks, int rows, int columns, Buffer y) implements Operation {

    public GatherRows {
        x.require("x", Element.FLOAT, columns);
        picks.require("picks", Element.INT, rows);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    public GatherRows(Buffer x, Buffer picks, int columns, Buffer y) {
        this(x, picks, picks.length(), columns, y);
    }

    static void gather(int first, int count, float[] x, int[] picks, float[] y, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int pick = picks[(first + t) / columns];
            y[first + t] = pick < 0 ? 0f : x[pick * columns + (first + t) % columns];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(GatherRows.class, "gather", (long) rows * columns, x, picks, y, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
