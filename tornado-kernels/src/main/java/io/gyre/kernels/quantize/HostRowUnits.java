package io.gyre.kernels.quantize;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;

/** The definition's bits, from loops over integers, which the JIT vectorises. */
public final class HostRowUnits extends HostVariant<RowUnits> {
    /** So many of a row's {@link RowUnits#share shares} fit an int. */
    private static final int SUMMED_AT_ONCE = 1024;

    public HostRowUnits() {
        super(RowUnits.class, "integers");
    }

    @Override
    public List<Task> tasks(RowUnits units, Planner planner) {
        return List.of(Task.loop(
                HostRowUnits.class,
                "measure",
                units.rows(),
                units.x(),
                units.units(),
                units.columns(),
                units.coding()));
    }

    static void measure(int first, int count, float[] x, float[] units, int columns, Coding coding) {
        for (int row = first; row < first + count; row++) {
            units[row] = ofRow(x, row * columns, columns, coding);
        }
    }

    /** The unit of the row that begins at {@code start}. */
    public static float ofRow(float[] x, int start, int columns, Coding coding) {
        int largestBits = 0;
        int nonZeros = 0;
        for (int i = 0; i < columns; i++) {
            int bits = Float.floatToRawIntBits(x[start + i]) & Integer.MAX_VALUE;
            largestBits = Math.max(largestBits, bits);
            nonZeros += -bits >>> 31;
        }
        float largest = Float.intBitsToFloat(largestBits);
        float density = Coding.density(largest, 1);
        long shares = 0;
        for (int done = 0; done < columns; done += SUMMED_AT_ONCE) {
            int part = 0;
            for (int i = done; i < Math.min(columns, done + SUMMED_AT_ONCE); i++) {
                part += RowUnits.share(x[start + i], density);
            }
            shares += part;
        }
        return RowUnits.unit(largest, (float) shares, nonZeros, coding.bits(), coding.magnitude());
    }
}
