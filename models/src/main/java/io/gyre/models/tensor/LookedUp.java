package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.block.PickEntries;
import io.gyre.kernels.pointwise.GatherRows;
import io.gyre.runtime.Buffer;
import java.util.List;

/** Some rows of an input that is learned. Unlike {@link Gathered} ones they have a gradient, and are never read ahead. */
record LookedUp(Buffer picks) implements Node {
    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        return new GatherRows(inputs.getFirst(), picks, self.rows(), self.columns(), result);
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        PickEntries entries = PickEntries.of(picks, self.input(0).rows());
        return new BlockMatrix(entries.matrix(), 1, List.of(entries), Buffer.NO_INTS).distribute(upstream);
    }
}
