package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Each row of y is that of {@code left}, followed by that of {@code right}. */
public record JoinColumns(Buffer left, Buffer right, int rows, int leftColumns, int rightColumns, Buffer y)
        implements Operation {
    public JoinColumns {
        left.require("left", Element.FLOAT, (long) rows * leftColumns);
        right.require("right", Element.FLOAT, (long) rows * rightColumns);
        y.require("y", Element.FLOAT, rows * ((long) leftColumns + rightColumns));
    }

    static void join(int first, int count, float[] left, float[] right, float[] y, int leftColumns, int rightColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / (leftColumns + rightColumns);
            int column = (first + t) % (leftColumns + rightColumns);
            y[first + t] = column < leftColumns
                    ? left[row * leftColumns + column]
                    : right[row * rightColumns + column - leftColumns];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                JoinColumns.class,
                "join",
                rows * ((long) leftColumns + rightColumns),
                left,
                right,
                y,
                leftColumns,
                rightColumns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, leftColumns + rightColumns));
    }
}
