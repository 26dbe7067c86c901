package io.gyre.kernels;

import static io.gyre.kernels.Samples.out;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.dense.Dense;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.TestDevices;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DenseTest {
    private static final int[] SIZES = {1, 3, 8, 18, 47, 64, 70, 131};

    @Property(tries = 24, seed = "1", shrinking = ShrinkingMode.OFF)
    void agreesForAnyShapeLayoutAndRowMagnitudes(@ForAll long seed) {
        Random random = new Random(seed);
        int[] sizes = random.ints(3, 0, SIZES.length).map(i -> SIZES[i]).toArray();
        boolean transposeA = random.nextBoolean();
        float[] a = new Samples(seed).uniform((long) sizes[0] * sizes[2], -1, 1);
        for (int i = 0; i < a.length; i++) {
            a[i] *= (transposeA ? i % sizes[0] : i / sizes[2]) % 3 == 0 ? 1e6f : 1;
        }
        Buffer b = new Samples(seed + 1).matrix(sizes[1], sizes[2]);
        Dense dense = new Dense(
                Buffer.constant(a),
                transposeA,
                b,
                random.nextBoolean(),
                sizes[0],
                sizes[1],
                sizes[2],
                out((long) sizes[0] * sizes[1]));
        Precision precision = random.nextBoolean() ? Precision.TF32 : Precision.FP32;
        TestDevices.all().forEach(device -> Checks.agree(device, precision, dense));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void agreesOnTheLargestTiles(String device) {
        for (int n : new int[] {12, 64, 130}) {
            Checks.agree(device, Precision.TF32, positive(device.equals("emulator") ? 521 : 40_009, n, 36, false));
        }
    }

    /** With terms of one sign, a biased accumulator shows. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void longSumsOfPositiveTermsDoNotDrift(String device) {
        for (Precision precision : List.of(Precision.FP32, Precision.TF32)) {
            Checks.agree(device, precision, positive(20, 7, device.equals("emulator") ? 4099 : 500_009, true));
        }
    }

    private static Dense positive(int m, int n, int k, boolean transposeA) {
        Samples samples = new Samples(2);
        Buffer a = Buffer.constant(samples.uniform((long) m * k, 0, 1));
        return new Dense(
                a, transposeA, Buffer.constant(samples.uniform((long) k * n, 0, 1)), false, m, n, k, out((long) m * n));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void multipliesByHandAndKeepsNans(String device) {
        Buffer b = Buffer.constant(new float[] {5, 6, 7, 8});
        Checks.eachResult(
                device,
                new Dense(Buffer.constant(new float[] {1, 2, 3, 4}), true, b, false, 2, 2, 2, out(4)),
                runs -> assertArrayEquals(new float[] {26, 30, 38, 44}, runs.getFirst()));
        Buffer nan = Buffer.constant(new float[] {Float.intBitsToFloat(0x7FFFFFFF), 1});
        Checks.eachResult(
                device,
                new Dense(nan, false, b, false, 1, 2, 2, out(2)),
                runs -> assertTrue(Float.isNaN(runs.getFirst()[0])));
    }
}
