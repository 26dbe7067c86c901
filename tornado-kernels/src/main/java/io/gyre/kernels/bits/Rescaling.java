package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Takes a product's sums back to real values: relu(sum * rowUnit * rowScale * columnUnit + addend + bias). Every part is
 * optional.
 */
public record Rescaling(
        Buffer rowUnits, Buffer rowScale, Buffer columnUnits, Buffer addend, Buffer bias, boolean relu) {
    /** Each sum as it is. */
    public static final Rescaling NONE = new Rescaling(
            Buffer.NO_FLOATS, Buffer.NO_FLOATS, Buffer.NO_FLOATS, Buffer.NO_FLOATS, Buffer.NO_FLOATS, false);

    /** Which parts are there, for a kernel to be specialised on. */
    record Parts(boolean rowUnits, boolean rowScale, boolean columnUnits, boolean adds, boolean biased, boolean relu) {}

    Parts parts() {
        return new Parts(
                rowUnits.isPresent(),
                rowScale.isPresent(),
                columnUnits.isPresent(),
                addend.isPresent(),
                bias.isPresent(),
                relu);
    }

    void require(int rows, int columns) {
        rowUnits.requireIfPresent("rowUnits", rows);
        rowScale.requireIfPresent("rowScale", rows);
        columnUnits.requireIfPresent("columnUnits", columns);
        addend.requireIfPresent("addend", (long) rows * columns);
        bias.requireIfPresent("bias", columns);
    }

    Task.Loop loop(Buffer sums, int rows, int columns, Buffer y) {
        return Task.loop(
                Rescaling.class,
                "apply",
                (long) rows * columns,
                sums,
                rowUnits,
                rowScale,
                columnUnits,
                addend,
                bias,
                y,
                columns,
                rowUnits.isPresent(),
                rowScale.isPresent(),
                columnUnits.isPresent(),
                addend.isPresent(),
                bias.isPresent(),
                relu);
    }

    static void apply(
            int first,
            int count,
            int[] sums,
            float[] rowUnits,
            float[] rowScale,
            float[] columnUnits,
            float[] addend,
            float[] bias,
            float[] y,
            int columns,
            boolean hasRowUnits,
            boolean hasRowScale,
            boolean hasColumnUnits,
            boolean adds,
            boolean biased,
            boolean relu) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            int column = (first + t) % columns;
            y[first + t] = value(
                    sums[first + t],
                    (hasRowUnits ? rowUnits[row] : 1f) * (hasRowScale ? rowScale[row] : 1f),
                    hasColumnUnits ? columnUnits[column] : 1f,
                    adds ? addend[first + t] : 0f,
                    biased ? bias[column] : 0f,
                    relu);
        }
    }

    static float value(int sum, float rowFactor, float columnUnit, float addend, float bias, boolean relu) {
        float value = sum * rowFactor * columnUnit + addend + bias;
        return relu && value < 0f ? 0f : value;
    }
}
