package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** The dense matrix that has the values at the pattern's columns, and zeros elsewhere. */
public record Expand(Buffer values, Pattern pattern, Buffer dense) implements Operation {
    public Expand {
        pattern.require(values, dense);
    }

    static void expand(int first, int count, float[] values, int[] columns, float[] dense, int width, int k) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = first + t;
            for (int column = 0; column < width; column++) {
                dense[row * width + column] = 0f;
            }
            for (int slot = 0; slot < k; slot++) {
                dense[row * width + Pattern.column(columns, row, slot, width, k)] = values[row * k + slot];
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Expand.class, "expand", pattern.rows(), values, pattern.columns(), dense, pattern.width(), pattern.k());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(dense, pattern.width()));
    }
}
