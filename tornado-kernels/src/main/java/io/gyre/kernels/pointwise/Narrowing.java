package io.gyre.kernels.pointwise;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Stored;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** A pass that copies x, times a scale for each row if there is one, into 16-bit floats. */
public record Narrowing(Buffer x, Buffer rowScale, int rows, int columns) {
    /** The copy, in rows of {@code stride} words. Its tasks are added unless an earlier operation has made it. */
    public Stored copy(int stride, Planner planner, List<Task> tasks) {
        return planner.storage().copy(x, List.of(this, stride), () -> {
            Stored copy = Stored.halves(rows, stride);
            tasks.addAll(tasks(planner.storage().of(x, columns), copy, planner));
            return copy;
        });
    }

    /** Makes the planner hold x in 16 bits, as it holds a layer's output, and returns the tasks that fill those. */
    public static List<Task> hold(Buffer x, int columns, Planner planner) {
        planner.storage().hold(x);
        return new Narrowing(x, Buffer.NO_FLOATS, x.length() / columns, columns)
                .tasks(Stored.floats(x, columns), planner.storage().of(x, columns), planner);
    }

    private List<Task> tasks(Stored from, Stored to, Planner planner) {
        return new Elementwise(
                        from,
                        Elementwise.ABSENT,
                        Buffer.NO_FLOATS,
                        false,
                        Dropout.NONE,
                        rowScale,
                        Elementwise.ABSENT,
                        1,
                        rows,
                        columns)
                .tasks(to, planner.device());
    }
}
