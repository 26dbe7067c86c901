package io.gyre.kernels.bits;

import io.gyre.kernels.Engine;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.RefusedException;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Real values as {@code step} times the integers of a {@link BitMatrix}, plus {@code offset}. */
public record QuantizedMatrix(BitMatrix integers, double step, double offset) {
    /** Quantizes a row-major matrix over the range of its own values. */
    public static QuantizedMatrix of(float[] values, int rows, int columns, int bits) {
        DoubleSummaryStatistics range =
                IntStream.range(0, values.length).mapToDouble(i -> values[i]).summaryStatistics();
        return of(values, rows, columns, bits, range.getMin(), range.getMax());
    }

    /** Cuts the range into 2^bits equal steps, each of which stands for its middle. Values outside it are clipped. */
    public static QuantizedMatrix of(float[] values, int rows, int columns, int bits, double low, double high) {
        BitMatrix.requireShape(values.length, rows, columns);
        if (IntStream.range(0, values.length).anyMatch(i -> !Float.isFinite(values[i]))) {
            throw new RefusedException("a value is NaN or infinite (use finite numbers)");
        }
        if (!(low <= high && Double.isFinite(high - low))) {
            throw new RefusedException(
                    "the range is " + low + " to " + high + " (use finite numbers, the lower first)");
        }
        Coding coding = Coding.unsigned(bits);
        double step = (high - low) / (1 << bits);
        BitMatrix codes = BitMatrix.ofCodes(
                rows,
                columns,
                coding,
                (row, column) -> step == 0
                        ? 0
                        : (int) Math.clamp((values[row * columns + column] - low) / step, 0, coding.top()));
        return new QuantizedMatrix(codes, step, low + step / 2);
    }

    public double get(int row, int column) {
        return step * integers.get(row, column) + offset;
    }

    /** The row-major product of the values that the two stand for, from the exact product of their integers. */
    public float[] times(Engine engine, QuantizedMatrix right) {
        int[] sums = integers.times(engine, right.integers);
        int depth = integers.columns();
        int columns = right.integers.columns();
        double[] rowSums = sums(integers.rows(), depth, integers::get);
        double[] columnSums = sums(columns, depth, (column, row) -> right.integers.get(row, column));
        float[] product = new float[sums.length];
        for (int i = 0; i < sums.length; i++) {
            product[i] = (float) (step * (right.step * sums[i] + right.offset * rowSums[i / columns])
                    + offset * (right.step * columnSums[i % columns] + right.offset * depth));
        }
        return product;
    }

    private static double[] sums(int lines, int depth, IntBinaryOperator value) {
        return IntStream.range(0, lines)
                .parallel()
                .mapToDouble(line -> IntStream.range(0, depth)
                        .mapToLong(i -> value.applyAsInt(line, i))
                        .sum())
                .toArray();
    }
}
