package io.gyre.kernels.quantize;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * y = the value nearest to x that a code stands for, with a unit for each row or for each column. Given the
 * {@code gradient} of that, y is instead the gradient of x, which passes straight through unless x was clipped.
 */
public record Round(
        Buffer x, Buffer units, boolean byRow, Coding coding, Buffer gradient, int rows, int columns, Buffer y)
        implements Operation {
    public Round {
        x.require("x", Element.FLOAT, (long) rows * columns);
        units.require("units", Element.FLOAT, byRow ? rows : columns);
        gradient.requireIfPresent("gradient", (long) rows * columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    /** Rounds on the host, with the units of {@link RowUnits}. */
    public static float[] ofRows(float[] x, int rows, int columns, Coding coding) {
        float[] units = new float[rows];
        float[] y = new float[x.length];
        IntStream.range(0, rows).parallel().forEach(row -> {
            units[row] = HostRowUnits.ofRow(x, row * columns, columns, coding);
            apply(
                    row * columns,
                    columns,
                    x,
                    units,
                    x,
                    y,
                    columns,
                    true,
                    false,
                    coding.stride(),
                    coding.zero(),
                    coding.top(),
                    coding.origin());
        });
        return y;
    }

    static void apply(
            int first,
            int count,
            float[] x,
            float[] units,
            float[] gradient,
            float[] y,
            int columns,
            boolean byRow,
            boolean backward,
            int stride,
            int zero,
            int top,
            float origin) {
        for (@Parallel int t = 0; t < count; t++) {
            float unit = units[byRow ? (first + t) / columns : (first + t) % columns];
            float density = Coding.density(unit, stride);
            if (backward) {
                float position = Coding.position(x[first + t], density, origin);
                float passed = gradient[first + t];
                y[first + t] = Math.min(position, top + 1 - position) >= 0f ? passed : 0f;
            } else {
                y[first + t] = unit * (stride * Coding.encode(x[first + t], density, origin, top) - zero);
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return loop(Round.class, (long) rows * columns);
    }

    /** A loop over the owner's {@code apply}, which takes the definition's parameters. */
    Task.Loop loop(Class<?> owner, long count) {
        return Task.loop(
                owner,
                "apply",
                count,
                x,
                units,
                gradient,
                y,
                columns,
                byRow,
                gradient.isPresent(),
                coding.stride(),
                coding.zero(),
                coding.top(),
                coding.origin());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
