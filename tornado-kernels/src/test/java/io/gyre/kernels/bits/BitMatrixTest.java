package io.gyre.kernels.bits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Samples;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BitMatrixTest {
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void productsAreExactForEveryPairOfWidths(String name) {
        SplittableRandom random = new SplittableRandom(1);
        boolean slow = name.equals("emulator");
        try (Device device = Device.open(name)) {
            for (int pair = 0; pair < 64; pair++) {
                int rows = 1 + random.nextInt(slow ? 20 : 150);
                int columns = 1 + random.nextInt(slow ? 20 : 90);
                int depth = 1 + random.nextInt(pair % 3 == 0 ? 200 : slow ? 400 : 1500);
                BitMatrix left = randomMatrix(random, rows, depth, 1 + pair / 8);
                BitMatrix right = randomMatrix(random, depth, columns, 1 + pair % 8);
                assertEveryVariantIsExact(device, left, right);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theLongestSumsThatFitAreExactAndLongerOnesAreRefused(String name) {
        try (Device device = Device.open(name)) {
            Coding coding = Coding.symmetric(8);
            int depth = Integer.MAX_VALUE / (255 * 255);
            assertEveryVariantIsExact(device, filled(1, depth, coding, 255), filled(depth, 1, coding, 255));
            assertEveryVariantIsExact(device, filled(1, depth, coding, -255), filled(depth, 1, coding, 255));
            RefusedException refusal = assertThrows(
                    RefusedException.class,
                    () -> filled(1, depth + 1, coding, 1).times(Engine.on(device), filled(depth + 1, 1, coding, 1)));
            assertTrue(refusal.getMessage().contains("33,025"), refusal.getMessage());
        }
    }

    @Property(tries = 40, seed = "1")
    void planesAddUpToTheMatrix(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int bits = 1 + random.nextInt(8);
        int rows = 1 + random.nextInt(40);
        int columns = 1 + random.nextInt(600);
        int[] values = random.ints((long) rows * columns, 0, 1 << bits).toArray();
        BitMatrix matrix = BitMatrix.of(values, rows, columns, Coding.unsigned(bits));
        int[] rebuilt = new int[values.length];
        for (int plane = 0; plane < bits; plane++) {
            BitMatrix ones = matrix.plane(plane);
            for (int i = 0; i < values.length; i++) {
                rebuilt[i] += ones.get(i / columns, i % columns) << plane;
            }
        }
        assertArrayEquals(values, rebuilt);
    }

    @Test
    void badInputIsRefused() {
        assertThrows(RefusedException.class, () -> Coding.unsigned(0));
        assertThrows(RefusedException.class, () -> Coding.signed(9));
        assertThrows(RefusedException.class, () -> Coding.withZeroPoint(2, 4));
        assertThrows(RefusedException.class, () -> filled(1, 1, Coding.signed(2), 2));
        assertThrows(RefusedException.class, () -> filled(1, 1, Coding.symmetric(2), 0));
        assertThrows(RefusedException.class, () -> BitMatrix.of(new int[3], 2, 2, Coding.unsigned(1)));
        assertThrows(RefusedException.class, () -> QuantizedMatrix.of(new float[] {1, Float.NaN}, 1, 2, 4));
        try (Device cpu = Device.open("cpu")) {
            BitMatrix wide = filled(2, 3, Coding.unsigned(1), 1);
            assertThrows(RefusedException.class, () -> wide.times(Engine.on(cpu), wide));
        }
    }

    @Test
    void theTopOfTheRangeGetsTheTopCodeAndAConstantStaysItself() {
        BitMatrix codes =
                QuantizedMatrix.of(new float[] {-1, 0.4f, 1.1f, 3}, 1, 4, 2).integers();
        assertArrayEquals(
                new int[] {0, 1, 2, 3},
                IntStream.range(0, 4).map(i -> codes.get(0, i)).toArray());
        assertEquals(7, QuantizedMatrix.of(new float[] {7, 7}, 1, 2, 2).get(0, 1));
    }

    @Test
    void aRealProductIsThatOfTheValuesThatTheCodesStandFor() {
        Samples samples = new Samples(3);
        QuantizedMatrix left = QuantizedMatrix.of(samples.uniform(5 * 70, -1, 3), 5, 70, 3);
        QuantizedMatrix right = QuantizedMatrix.of(samples.uniform(70 * 3, -2, 1), 70, 3, 5);
        try (Device cpu = Device.open("cpu")) {
            float[] product = left.times(Engine.on(cpu), right);
            for (int i = 0; i < product.length; i++) {
                int at = i;
                double expected = IntStream.range(0, 70)
                        .mapToDouble(k -> left.get(at / 3, k) * right.get(k, at % 3))
                        .sum();
                assertEquals(expected, product[i], 1e-5);
            }
        }
    }

    private static void assertEveryVariantIsExact(Device device, BitMatrix left, BitMatrix right) {
        int depth = left.columns();
        int columns = right.columns();
        int[] a = values(left);
        int[] b = values(right);
        long[] expected = new long[left.rows() * columns];
        for (int i = 0; i < expected.length; i++) {
            for (int k = 0; k < depth; k++) {
                expected[i] += (long) a[i / columns * depth + k] * b[k * columns + i % columns];
            }
        }
        Engine engine = Engine.on(device);
        BitGemm product = new BitGemm(
                left.asLeft(), right.asRight(), new Epilogue.Sums(Buffer.state(Element.INT, expected.length)));
        for (String variant : engine.planner().variants(product)) {
            int[] sums = left.times(engine.withForced(List.of(variant)), right);
            assertArrayEquals(expected, Arrays.stream(sums).asLongStream().toArray(), variant + " on " + product);
        }
    }

    private static int[] values(BitMatrix matrix) {
        return IntStream.range(0, matrix.rows() * matrix.columns())
                .map(i -> matrix.get(i / matrix.columns(), i % matrix.columns()))
                .toArray();
    }

    private static BitMatrix randomMatrix(SplittableRandom random, int rows, int columns, int bits) {
        Coding coding = List.of(
                        Coding.unsigned(bits),
                        Coding.signed(bits),
                        Coding.symmetric(bits),
                        Coding.withZeroPoint(bits, random.nextInt(1 << bits)))
                .get(random.nextInt(4));
        int[] values = random.ints((long) rows * columns, 0, 1 << bits)
                .map(coding::integer)
                .toArray();
        BitMatrix matrix = BitMatrix.of(values, rows, columns, coding);
        assertArrayEquals(values, values(matrix));
        return matrix;
    }

    private static BitMatrix filled(int rows, int columns, Coding coding, int value) {
        return BitMatrix.of(
                IntStream.generate(() -> value).limit((long) rows * columns).toArray(), rows, columns, coding);
    }
}
