package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.HostRowUnits;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * An {@link Epilogue} on a CPU, in one pass, with the definitions' results. A thread takes whole rows. Each is copied into arrays of
 * its own, since the JIT vectorises a loop only where all indices are equal and nothing branches.
 */
final class RowEpilogue {
    /** @param coding that of the result's codes, if it has any */
    record Shape(int rows, int columns, Rescaling.Parts parts, Coding coding, boolean toPlanes, boolean toFields) {}

    private RowEpilogue() {}

    /** As {@link Outcome#after}, to which planes by columns are left. */
    static List<Task> after(Outcome outcome, Function<Buffer, Task> product) {
        return switch (outcome.epilogue()) {
            case Epilogue.Reals reals ->
                tasks(outcome, product, Coding.unsigned(1), reals.values(), Buffer.NO_INTS, Buffer.NO_INTS);
            case Epilogue.Requantized(Rescaling _, Codes codes)
            when codes.byRow() || (codes.fields().isPresent() && !codes.planes().isPresent()) ->
                tasks(outcome, product, codes.coding(), codes.units(), codes.planes(), codes.fields());
            default -> outcome.after(product, Task.class);
        };
    }

    private static List<Task> tasks(
            Outcome outcome,
            Function<Buffer, Task> product,
            Coding coding,
            Buffer floats,
            Buffer planes,
            Buffer fields) {
        Rescaling rescaling = outcome.rescaling();
        Shape shape = new Shape(
                outcome.rows(), outcome.columns(), rescaling.parts(), coding, planes.isPresent(), fields.isPresent());
        Buffer sums = Buffer.scratch(Element.INT, (long) shape.rows * shape.columns);
        return List.of(
                product.apply(sums),
                Task.loop(
                        RowEpilogue.class,
                        "finish",
                        shape.toPlanes ? (long) Math.ceilDiv(shape.rows, Layout.BAND) * Layout.BAND : shape.rows,
                        sums,
                        rescaling.rowUnits(),
                        rescaling.rowScale(),
                        rescaling.columnUnits(),
                        rescaling.addend(),
                        rescaling.bias(),
                        floats,
                        shape.toPlanes ? planes : fields,
                        shape));
    }

    /** @param floats the real values; or the units of codes, which are written for planes and read for fields */
    static void finish(
            int first,
            int count,
            int[] sums,
            float[] rowUnits,
            float[] rowScale,
            float[] columnUnits,
            float[] addend,
            float[] bias,
            float[] floats,
            int[] words,
            Shape shape) {
        int columns = shape.columns;
        Rescaling.Parts parts = shape.parts;
        Layout layout = Layout.ofRows(shape.rows, columns, shape.coding);
        float[] units = parts.columnUnits()
                ? columnUnits
                : (float[]) Buffer.ones(columns).hostArray();
        float[] biases = parts.biased() ? bias : new float[columns];
        int[] ints = new int[columns];
        float[] values = new float[columns];
        float[] added = new float[columns];
        float[] densities = new float[columns];
        for (int column = 0; shape.toFields && column < columns; column++) {
            densities[column] = Coding.density(floats[column], shape.coding.stride());
        }
        for (int row = first; row < Math.min(first + count, shape.rows); row++) {
            System.arraycopy(sums, row * columns, ints, 0, columns);
            if (parts.adds()) {
                System.arraycopy(addend, row * columns, added, 0, columns);
            }
            float factor = (parts.rowUnits() ? rowUnits[row] : 1f) * (parts.rowScale() ? rowScale[row] : 1f);
            rescale(ints, factor, units, added, biases, parts.relu() ? 0f : Float.NEGATIVE_INFINITY, values);
            if (shape.toPlanes) {
                floats[row] = HostRowUnits.ofRow(values, 0, columns, shape.coding);
                Arrays.fill(densities, Coding.density(floats[row], shape.coding.stride()));
                encode(values, densities, shape.coding, ints);
                Packing.line(ints, columns, words, row, layout);
            } else if (shape.toFields) {
                encode(values, densities, shape.coding, ints);
                packFields(ints, words, row, shape.coding.bits());
            } else {
                System.arraycopy(values, 0, floats, row * columns, columns);
            }
        }
        for (int padding = Math.max(first, shape.rows); padding < first + count; padding++) {
            Packing.line(ints, 0, words, padding, layout);
        }
    }

    private static void rescale(
            int[] sums, float factor, float[] units, float[] added, float[] biases, float floor, float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.max(Rescaling.value(sums[i], factor, units[i], added[i], biases[i], false), floor);
        }
    }

    private static void encode(float[] values, float[] densities, Coding coding, int[] codes) {
        float origin = coding.origin();
        int top = coding.top();
        for (int i = 0; i < codes.length; i++) {
            codes[i] = Coding.encode(values[i], densities[i], origin, top);
        }
    }

    private static void packFields(int[] codes, int[] fields, int row, int bits) {
        int perWord = Packing.codesPerWord(bits);
        int at = row * Packing.rowWords(codes.length, bits);
        for (int column = 0; column < codes.length; column += perWord) {
            fields[at++] = Packing.fieldWord(codes, column, Math.min(perWord, codes.length - column), bits);
        }
    }
}
