package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Something that a model stores. It starts uniformly distributed, {@code spread} either side of {@code centre}.
 *
 * @param shape as PyTorch has it: [outputs, inputs] for weights, which the tensor holds {@code transposed}
 */
public record Parameter(
        String name,
        List<Integer> shape,
        boolean transposed,
        Buffer buffer,
        Tensor tensor,
        float centre,
        float spread,
        Kind kind) {
    /** Where the values come from. */
    public enum Kind {
        LEARNED,
        /** From a pass over the data, as a quantizer's units do. */
        MEASURED,
        /** Always 0, and there only because PyTorch Geometric expects it. */
        ZERO
    }

    public float[] initialValues(RandomGenerator random) {
        float[] values = new float[buffer.length()];
        for (int i = 0; i < values.length; i++) {
            values[i] = centre + spread * (2 * random.nextFloat() - 1);
        }
        return values;
    }

    /** From the tensor's order to that of the shape. */
    public float[] toStored(float[] values) {
        return transposed ? transpose(values, tensor.columns()) : values;
    }

    public float[] fromStored(float[] values) {
        return transposed ? transpose(values, tensor.rows()) : values;
    }

    private static float[] transpose(float[] values, int rowLength) {
        int rows = values.length / rowLength;
        float[] transposed = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            transposed[i % rowLength * rows + i / rowLength] = values[i];
        }
        return transposed;
    }
}
