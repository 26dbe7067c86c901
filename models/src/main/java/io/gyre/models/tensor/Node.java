package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import java.util.List;

/**
 * How a tensor comes from its inputs. Nodes are records: equal nodes over the same buffers are computed only once.
 */
interface Node {
    /** What fills {@code result}, given the buffers of the tensor's inputs. */
    Operation operation(Tensor self, List<Buffer> inputs, Buffer result);

    /** What must have run earlier in the same graph, to fill buffers that the node holds. It runs once for all nodes. */
    default List<Operation> preparation() {
        return List.of();
    }

    /** The gradient of one input, as an expression in the gradient of the tensor. */
    default Tensor gradient(Tensor self, int input, Tensor upstream) {
        throw new UnsupportedOperationException(this + " has no gradient");
    }

    default boolean passesGradientTo(int input) {
        return true;
    }

    /** Whether the result changes from step to step even if the inputs do not. */
    default boolean changes() {
        return false;
    }

    /** Whether it reads only the data and the batch, and is worth computing while the step before still runs. */
    default boolean isAhead() {
        return false;
    }
}
