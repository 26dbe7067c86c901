package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.Round;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Element-wise variants give the bits of their definitions, whose rounding the integer kernels repeat. */
class VectorVariantsTest {
    private final Samples samples = new Samples(3);

    private static void assertSameBits(Operation operation) {
        assertSameBits("cpu", operation);
    }

    private static void assertSameBits(String device, Operation operation) {
        List<float[]> results = new ArrayList<>();
        Checks.eachResult(device, operation, results::addAll);
        assertTrue(results.size() > 2, "only the definition ran");
        results.forEach(result -> assertArrayEquals(results.getFirst(), result));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 2", "50001, 1", "20011, 3", "9001, 7", "4099, 15", "2053, 17"})
    void narrowRowsLeaveTheirNeighboursIntact(int rows, int columns) {
        Dropout dropout = new Dropout(0.3f, 2, Buffer.constant(new int[] {5, 7}));
        assertSameBits(new Pointwise(
                samples.matrix(rows, columns),
                samples.matrix(rows, columns),
                samples.matrix(1, columns),
                true,
                dropout,
                rows,
                columns,
                Samples.out((long) rows * columns)));
    }

    @ParameterizedTest
    @CsvSource({"1, 16, true", "2, 41, false", "2, 17, true", "4, 100, false", "8, 33, true"})
    void roundingAndItsGradient(int bits, int columns, boolean byRow) {
        int rows = 1031;
        float[] units = samples.uniform(byRow ? rows : columns, 0.1f / (1 << bits), 2f / (1 << bits));
        units[1] = 0;
        for (Buffer gradient : List.of(Buffer.NO_FLOATS, samples.matrix(rows, columns))) {
            assertSameBits(new Round(
                    samples.matrix(rows, columns),
                    Buffer.constant(units),
                    byRow,
                    Coding.symmetric(bits),
                    gradient,
                    rows,
                    columns,
                    Samples.out((long) rows * columns)));
        }
    }

    /** The first row holds zeros of both signs. The shares of the second add up to more than an int, where it is long. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 7", "2, 1024", "4, 1025", "1, 4099", "8, 41"})
    void unitsOfRows(int bits, int columns) {
        int rows = 67;
        float[] x = samples.uniform((long) rows * columns, -1, 1);
        Arrays.fill(x, 0, columns, 0f);
        Arrays.fill(x, columns, 2 * columns, -3f);
        for (int i = 0; i < x.length; i += 5) {
            x[i] = -0f;
        }
        RowUnits units = new RowUnits(Buffer.constant(x), Coding.symmetric(bits), rows, columns, Samples.out(rows));
        TestDevices.all().forEach(device -> assertSameBits(device, units));
    }
}
