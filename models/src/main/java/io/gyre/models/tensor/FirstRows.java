package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.block.PadRows;
import io.gyre.runtime.Buffer;
import java.util.List;

/** The first rows of the input, which lie where the input does. */
record FirstRows() implements Node {
    /** Only for a result that is kept apart. */
    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        return new PadRows(inputs.getFirst(), self.rows(), self.rows(), self.columns(), result);
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        return Tensor.derived(self.input(0).rows(), self.columns(), new Padded(), upstream);
    }

    record Padded() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new PadRows(inputs.getFirst(), self.input(0).rows(), self.rows(), self.columns(), result);
        }
    }
}
