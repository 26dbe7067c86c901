package io.gyre.kernels.quantize;

import io.gyre.kernels.Operation;
import io.gyre.ptx.Exact;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A unit for each row. The largest integer stands for the row's largest absolute value or, at up to 4 bits, for that
 * many times the mean of its non-zero absolute values, if this is less.
 */
public record RowUnits(Buffer x, Coding coding, int rows, int columns, Buffer units) implements Operation {
    /** The mean is summed in these fractions of the largest value: as integers, any order gives the same bits. */
    private static final float SHARES = 1 << 20;

    private static final int MOST_CLIPPED_BITS = 4;

    public RowUnits {
        x.require("x", Element.FLOAT, (long) rows * columns);
        units.require("units", Element.FLOAT, rows);
    }

    static void measure(int first, int count, float[] x, float[] units, int columns, int bits, int magnitude) {
        for (@Parallel int t = 0; t < count; t++) {
            units[first + t] = ofRow(x, (first + t) * columns, columns, bits, magnitude);
        }
    }

    private static float ofRow(float[] x, int start, int columns, int bits, int magnitude) {
        float largest = 0f;
        for (int i = 0; i < columns; i++) {
            largest = Math.max(largest, Math.abs(x[start + i]));
        }
        float density = Coding.density(largest, 1);
        long shares = 0;
        int nonZeros = 0;
        for (int i = 0; i < columns; i++) {
            shares += share(x[start + i], density);
            nonZeros += x[start + i] == 0f ? 0 : 1;
        }
        return unit(largest, (float) shares, nonZeros, bits, magnitude);
    }

    /** A value's part in the mean, given the {@link Coding#density} of the row's largest. */
    public static int share(float value, float density) {
        return (int) (Math.abs(value) * density * SHARES);
    }

    /** The unit, from what was gathered over the row. */
    public static float unit(float largest, float shares, int nonZeros, int bits, int magnitude) {
        float kept = bits > MOST_CLIPPED_BITS
                ? 1f
                : Math.min(1f, Exact.divide(bits * shares, SHARES * Math.max(1, nonZeros)));
        return largest * kept * Exact.divide(1f, magnitude);
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(RowUnits.class, "measure", rows, x, units, columns, coding.bits(), coding.magnitude());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(units, 1));
    }
}
