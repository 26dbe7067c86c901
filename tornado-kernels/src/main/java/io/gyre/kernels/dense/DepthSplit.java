package io.gyre.kernels.dense;

import io.gyre.kernels.Planner;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Cuts a product's reduction axis into parts, whose m x n results are added afterwards in a fixed order. A weight
 * gradient needs that twice over: its output is too small to share out, and its sums too long for floats.
 */
final class DepthSplit {
    private DepthSplit() {}

    /** @param multiply given a buffer, makes the task that stores part p's result at p * m * n */
    static List<Task> tasks(Dense dense, int parts, Planner planner, Function<Buffer, Task> multiply) {
        if (parts == 1) {
            return List.of(multiply.apply(dense.c()));
        }
        Buffer partials = Buffer.scratch(Element.FLOAT, (long) parts * dense.m() * dense.n());
        List<Task> tasks = new ArrayList<>(List.of(multiply.apply(partials)));
        tasks.addAll(planner.tasks(new ColumnSum(partials, parts, dense.m() * dense.n(), dense.c())));
        return List.copyOf(tasks);
    }
}
