package io.gyre.examples;

import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.BitMatrix;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Device;

/** A matrix of single bits times one of signed 3-bit integers. */
public final class SmallProduct {
    private SmallProduct() {}

    public static int[] multiply(Device device) {
        BitMatrix a = BitMatrix.of(new int[] {1, 0, 1, 1}, 2, 2, Coding.unsigned(1));
        BitMatrix x = BitMatrix.of(new int[] {-4, 3}, 2, 1, Coding.signed(3));
        return a.times(Engine.on(device), x); // -4, -1
    }
}
