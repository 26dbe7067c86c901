package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = scale x where the gate is positive, and 0 elsewhere: the gradient of ReLU and dropout, given their output. */
public record Gate(Buffer x, Buffer gate, float scale, int rows, int columns, Buffer y) implements Operation {
    public Gate {
        x.require("x", Element.FLOAT, (long) rows * columns);
        gate.require("gate", Element.FLOAT, (long) rows * columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    static void apply(int first, int count, float[] x, float[] gate, float[] y, float scale) {
        for (@Parallel int t = 0; t < count; t++) {
            float value = x[first + t] * scale;
            y[first + t] = gate[first + t] > 0f ? value : 0f;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Gate.class, "apply", (long) rows * columns, x, gate, y, scale);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
