package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.pointwise.GatherRows;
import io.gyre.runtime.Buffer;
import java.util.List;

/** Some rows of the input. */
record Gathered(Buffer picks) implements Node {
    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        return new GatherRows(inputs.getFirst(), picks, self.rows(), self.columns(), result);
    }

    @Override
    public boolean changes() {
        return picks.role() != Buffer.Role.CONSTANT;
    }

    @Override
    public boolean passesGradientTo(int input) {
        return false;
    }
}
