package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.Steps;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;

/** The {@link Gate} of x + addend: the gradient of a ReLU whose output is used twice. */
public record GatedSum(Buffer x, Buffer addend, Buffer gate, float scale, int rows, int columns, Buffer y)
        implements Operation.Fused {
    public GatedSum {
        for (Buffer matrix : List.of(x, addend, gate, y)) {
            matrix.require("a matrix", Element.FLOAT, (long) rows * columns);
        }
    }

    /** The two steps, where no kernel does both. */
    public static final class InTurn extends Steps<GatedSum> {
        public InTurn() {
            super(GatedSum.class, "steps", Device.Feature.HOST_JAVA);
        }

        @Override
        protected List<Operation> steps(GatedSum sum) {
            return sum.steps().toList();
        }
    }

    private Stream<Operation> steps() {
        Buffer sum = Buffer.scratch(Element.FLOAT, (long) rows * columns);
        return Stream.of(
                new Pointwise(x, addend, Buffer.NO_FLOATS, false, Dropout.NONE, rows, columns, sum),
                new Gate(sum, gate, scale, rows, columns, y));
    }

    @Override
    public List<Task.Loop> definitions() {
        return steps().map(Operation::definition).toList();
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
