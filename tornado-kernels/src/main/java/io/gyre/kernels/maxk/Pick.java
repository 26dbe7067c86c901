package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** The values that a dense matrix has at the pattern's columns. */
public record Pick(Buffer dense, Pattern pattern, Buffer values) implements Operation {
    public Pick {
        pattern.require(values, dense);
    }

    static void pick(int first, int count, float[] dense, int[] columns, float[] values, int width, int k) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / k;
            values[first + t] = dense[row * width + Pattern.column(columns, row, (first + t) % k, width, k)];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Pick.class, "pick", pattern.slots(), dense, pattern.columns(), values, pattern.width(), pattern.k());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(values, pattern.k()));
    }
}
