package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** A user's {@link Step}, in one direction. */
record Mapped(Step step, boolean backward) implements Node {
    private record UserStep(Task.Loop definition, List<Output> outputs) implements Operation {}

    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        Task.Loop loop = backward
                ? step.backward(inputs.get(0), inputs.get(1), result, self.rows(), self.columns())
                : step.forward(inputs.getFirst(), result, self.rows(), self.columns());
        return new UserStep(loop, List.of(new Operation.Output(result, self.columns())));
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        return Tensor.derived(self.rows(), self.columns(), new Mapped(step, true), self.input(0), upstream);
    }
}
