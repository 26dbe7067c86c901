package io.gyre.models.tensor;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;

/**
 * A function from a matrix to one of the same shape, as two {@code @Parallel} loops of your own. Both must write every
 * element of their result, and depend on nothing but their buffers.
 */
public interface Step {
    /** Fills y from x. */
    Task.Loop forward(Buffer x, Buffer y, int rows, int columns);

    /** Fills the gradient of x, from x and the gradient of y. */
    Task.Loop backward(Buffer x, Buffer yGradient, Buffer xGradient, int rows, int columns);
}
