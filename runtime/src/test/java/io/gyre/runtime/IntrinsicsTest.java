package io.gyre.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.ptx.Atomics;
import io.gyre.ptx.Exact;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.TensorCore;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each intrinsic alone, against plain Java: the snippet on a GPU, and its twin on the emulator. */
class IntrinsicsTest {
    private static final int[] WORDS = new Random(1).ints(256).toArray();
    private static final float[] FLOATS = floats();

    private static float[] floats() {
        float[] floats = new float[256];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = WORDS[i] % 1000 / 64f;
        }
        return floats;
    }

    private static int[] run(String name, String kernel, int outputs) {
        try (Device device = Device.open(name)) {
            assumeTrue(device.features().contains(Device.Feature.WARP_KERNELS));
            Buffer out = Buffer.state(Element.INT, outputs);
            TaskGraph graph = new TaskGraph(
                    kernel,
                    List.of(Task.warps(
                            IntrinsicsTest.class,
                            kernel,
                            1,
                            32,
                            Buffer.constant(WORDS),
                            Buffer.constant(FLOATS),
                            out)));
            try (Program program = device.compile(List.of(graph))) {
                program.run(graph);
                return program.readInts(out);
            }
        }
    }

    static void exchanges(int[] words, float[] floats, int[] out) {
        int lane = Grid.thread();
        out[lane] = Warp.shuffle(words[lane], lane + 37);
        out[32 + lane] = Warp.max(words[lane]);
        out[64 + lane] = Warp.ballot(lane % 3 == 0);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void shuffleMaxAndBallot(String device) {
        int[] out = run(device, "exchanges", 96);
        for (int lane = 0; lane < 32; lane++) {
            assertEquals(WORDS[(lane + 5) % 32], out[lane]);
            assertEquals(Arrays.stream(WORDS, 0, 32).max().orElseThrow(), out[32 + lane]);
            assertEquals(0x49249249, out[64 + lane]);
        }
    }

    static void race(int[] words, float[] floats, int[] out) {
        int[] slot = Grid.sharedInts(1);
        if (Grid.thread() == 0) {
            slot[0] = -1;
        }
        Grid.barrier();
        if (Atomics.compareAndSwap(slot, 0, -1, Grid.thread()) == -1) {
            Atomics.add(out, 0, 1);
        }
        out[2 + Atomics.add(out, 1, 1)] = 7;
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void oneThreadWinsASwapAndEachDrawsItsOwnTicket(String device) {
        assertArrayEquals(
                IntStream.range(0, 34).map(i -> i == 0 ? 1 : i == 1 ? 32 : 7).toArray(), run(device, "race", 34));
    }

    static void copies(int[] words, float[] floats, int[] out) {
        int lane = Grid.thread();
        float[] shared = Grid.sharedFloats(128);
        Memory.copyAsync(shared, 4 * lane, floats, 4 * lane, 2, true);
        Memory.copyAsync(shared, 4 * lane + 2, floats, 4 * lane + 2, 1, true);
        Memory.copyAsync(shared, 4 * lane + 3, floats, -1, 1, false);
        Memory.commitCopies();
        Memory.awaitCopies(0);
        float[] quad = {9, 9, 9, 9};
        Memory.load4(quad, shared, 4 * lane, lane % 2 == 0);
        for (int i = 0; i < 4; i++) {
            out[4 * lane + i] = Float.floatToRawIntBits(quad[i]);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void copiesAndWideLoads(String device) {
        int[] out = run(device, "copies", 128);
        for (int i = 0; i < 128; i++) {
            assertEquals(i / 4 % 2 == 1 ? 9 : i % 4 == 3 ? 0 : FLOATS[i], Float.intBitsToFloat(out[i]));
        }
    }

    /** All products of a 16 x 8 matrix at 0 and the transpose of an 8 x 8 one at 128. */
    static void products(int[] words, float[] floats, int[] out) {
        int at = Grid.thread() / 4 * 8 + Grid.thread() % 4;
        int[] counts = new int[4];
        int[] bytes = new int[4];
        int[] rows = {words[at], words[at + 64], words[at + 4], words[at + 68]};
        int[] columns = {words[128 + at], words[132 + at]};
        TensorCore.bmma(counts, rows, columns);
        TensorCore.imma(bytes, rows, columns);
        int[] left = new int[4];
        for (int i = 0; i < 4; i++) {
            left[i] = TensorCore.toTf32(floats[at + i % 2 * 64 + i / 2 * 4]);
        }
        float[] sums = new float[4];
        TensorCore.mma(
                sums, left, new int[] {TensorCore.toTf32(floats[128 + at]), TensorCore.toTf32(floats[132 + at])});
        for (int i = 0; i < 4; i++) {
            int cell = Grid.thread() * 2 + i % 2 + i / 2 * 64;
            out[cell] = counts[i];
            out[256 + cell] = bytes[i];
            out[128 + cell] = Float.floatToRawIntBits(sums[i]);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void tensorCoreProducts(String device) {
        int[] out = run(device, "products", 384);
        for (int cell = 0; cell < 128; cell++) {
            int count = 0;
            float sum = 0;
            for (int k = 0; k < 8; k++) {
                count += Integer.bitCount(WORDS[cell / 8 * 8 + k] & WORDS[128 + cell % 8 * 8 + k]);
                sum += FLOATS[cell / 8 * 8 + k] * FLOATS[128 + cell % 8 * 8 + k];
            }
            int ofBytes = 0;
            for (int k = 0; k < 32; k++) {
                ofBytes += (WORDS[cell / 8 * 8 + k / 4] >>> (k % 4 * 8) & 0xFF)
                        * (WORDS[128 + cell % 8 * 8 + k / 4] >>> (k % 4 * 8) & 0xFF);
            }
            assertEquals(ofBytes, out[256 + cell]);
            assertEquals(count, out[cell]);
            assertEquals(sum, Float.intBitsToFloat(out[128 + cell]));
        }
    }

    static int exact(int word, float value) {
        long wide = (long) word * word;
        int ints = Integer.bitCount(word)
                + 64 * Long.bitCount(wide)
                + Integer.numberOfLeadingZeros(word >>> 9)
                + Math.abs(word);
        long longs = (Math.max(wide, word) - Math.min(-wide, Math.abs((long) word))) >> 20;
        float floats =
                Math.fma(value, 0.1f, Math.min(value, 1f)) + (float) Math.sqrt(Math.abs(Math.fma(value, 0.1, 3)));
        floats = Exact.divide(floats, value);
        float nan = Math.max(value, Float.intBitsToFloat(word | 0x7FC00000));
        return ints ^ (int) longs ^ Float.floatToRawIntBits(floats) ^ (int) nan ^ word / 7 ^ word % 48;
    }

    static void mathematics(int[] words, float[] floats, int[] out) {
        int lane = Grid.thread();
        out[lane] = exact(words[lane], floats[lane]);
        out[32 + lane] = Float.floatToRawIntBits((float) Math.exp(floats[lane]));
        out[64 + lane] = Float.floatToRawIntBits((float) Math.log(Math.abs(floats[lane]) + 1));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void jdkMethods(String device) {
        int[] out = run(device, "mathematics", 96);
        for (int lane = 0; lane < 32; lane++) {
            assertEquals(exact(WORDS[lane], FLOATS[lane]), out[lane]);
            assertEquals(1, Float.intBitsToFloat(out[32 + lane]) / Math.exp(FLOATS[lane]), 2e-6);
            assertEquals(Math.log(Math.abs(FLOATS[lane]) + 1), Float.intBitsToFloat(out[64 + lane]), 1e-6);
        }
    }
}
