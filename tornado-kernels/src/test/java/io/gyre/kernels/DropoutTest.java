package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.runtime.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DropoutTest {
    private static final int SIDE = 400;

    private static float[] mask(int seed, int step, int site) {
        float[] ones = new float[SIDE * SIDE];
        Arrays.fill(ones, 1);
        Dropout dropout = new Dropout(0.25f, site, Buffer.constant(new int[] {seed, step}));
        List<float[]> masks = new ArrayList<>();
        Checks.eachResult(
                "cpu",
                new Pointwise(
                        Buffer.constant(ones),
                        Buffer.NO_FLOATS,
                        Buffer.NO_FLOATS,
                        false,
                        dropout,
                        SIDE,
                        SIDE,
                        Samples.out(ones.length)),
                masks::addAll);
        return masks.getFirst();
    }

    private static double meanProduct(float[] a, float[] b, int shift) {
        return IntStream.range(0, a.length - shift)
                .mapToDouble(i -> a[i] * b[i + shift])
                .average()
                .orElseThrow();
    }

    @Test
    void keepsTheMeanAndDrawsIndependently() {
        float[] mask = mask(0, 0, 0);
        assertEquals(1 / 0.75, meanProduct(mask, mask, 0), 0.01);
        assertEquals(1, meanProduct(mask, mask, 1), 0.01);
        assertEquals(1, meanProduct(mask, mask, SIDE), 0.01);
        for (float[] other : List.of(mask(1, 0, 0), mask(0, 1, 0), mask(0, 0, 1))) {
            assertEquals(1, meanProduct(mask, other, 0), 0.01);
        }
        assertEquals(1, meanProduct(mask(1, 0, 0), mask(0, 1, 0), 0), 0.01);
    }
}
