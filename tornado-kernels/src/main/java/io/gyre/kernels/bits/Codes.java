package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.HostRowUnits;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A rows x columns matrix of real values as codes, with a unit for each row or for each column. Units never run along
 * the axis that a product sums over: so by rows it is a left operand, and by columns a right one.
 *
 * @param planes lines are rows or columns, as the units are; or absent
 * @param fields as {@link Packing} describes; or absent
 */
public record Codes(int rows, int columns, Coding coding, boolean byRow, Buffer units, Buffer planes, Buffer fields) {
    public Codes {
        units.require("units", Element.FLOAT, byRow ? rows : columns);
        if (planes.isPresent()) {
            planes.require(
                    "planes", Element.INT, layout(rows, columns, coding, byRow).words());
        }
        if (fields.isPresent()) {
            fields.require("fields", Element.INT, fieldWords(rows, columns, coding));
        }
        if (byRow && (fields.isPresent() || !planes.isPresent())) {
            throw new IllegalArgumentException("codes by rows have planes, and no fields");
        }
    }

    /** Quantizes on the host, as {@link Quantize} does, into constants. */
    public static Codes ofRows(float[] values, int rows, int columns, Coding coding) {
        float[] units = new float[rows];
        Planes planes = Planes.of(Layout.ofRows(rows, columns, coding), (codes, row) -> {
            units[row] = HostRowUnits.ofRow(values, row * columns, columns, coding);
            float density = Coding.density(units[row], coding.stride());
            float origin = coding.origin();
            for (int column = 0; column < columns; column++) {
                codes[column] = Coding.encode(values[row * columns + column], density, origin, coding.top());
            }
        });
        return new Codes(rows, columns, coding, true, Buffer.constant(units), planes.words(), Buffer.NO_INTS);
    }

    public static Layout layout(int rows, int columns, Coding coding, boolean byRow) {
        return byRow ? Layout.ofRows(rows, columns, coding) : Layout.ofColumns(columns, rows, coding);
    }

    public static long fieldWords(int rows, int columns, Coding coding) {
        return (long) rows * Packing.rowWords(columns, coding.bits());
    }

    /** The planes, as the operand of a product. */
    public Planes operand() {
        return new Planes(planes, layout(rows, columns, coding, byRow));
    }

    /** The loops that fill these codes from real values. Rows' units are measured, and columns' units are given. */
    List<Task.Loop> from(Buffer reals) {
        List<Task.Loop> loops = new ArrayList<>();
        if (byRow) {
            loops.add(new RowUnits(reals, coding, rows, columns, units).definition());
        }
        Buffer codes = Buffer.scratch(Element.INT, (long) rows * columns);
        loops.add(Task.loop(
                Codes.class,
                "encode",
                codes.length(),
                reals,
                units,
                codes,
                columns,
                byRow,
                coding.stride(),
                coding.top(),
                coding.origin()));
        if (planes.isPresent()) {
            loops.add(Packing.toPlanes(codes, operand()));
        }
        if (fields.isPresent()) {
            loops.add(Packing.toFields(codes, rows, columns, coding.bits(), fields));
        }
        return loops;
    }

    static void encode(
            int first,
            int count,
            float[] x,
            float[] units,
            int[] codes,
            int columns,
            boolean byRow,
            int stride,
            int top,
            float origin) {
        for (@Parallel int t = 0; t < count; t++) {
            float unit = units[byRow ? (first + t) / columns : (first + t) % columns];
            codes[first + t] = Coding.encode(x[first + t], Coding.density(unit, stride), origin, top);
        }
    }

    List<Operation.Output> outputs() {
        return Stream.of(byRow ? units : Buffer.NO_FLOATS, planes, fields)
                .filter(Buffer::isPresent)
                .map(buffer -> new Operation.Output(buffer, 1))
                .toList();
    }
}
