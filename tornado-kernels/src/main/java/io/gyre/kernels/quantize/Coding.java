package io.gyre.kernels.quantize;

import io.gyre.ptx.Exact;
import io.gyre.runtime.RefusedException;

/**
 * What the codes 0 to 2^bits - 1 stand for: the integer {@code stride * code - zero}. A real value is such an integer
 * times a <i>unit</i>.
 */
public record Coding(int bits, int stride, int zero) {
    public static final int MOST_BITS = 8;

    /** The reciprocal of a smaller unit would overflow. */
    private static final float SMALLEST_UNIT = 1e-36f;

    public Coding {
        if (bits < 1 || bits > MOST_BITS) {
            throw new RefusedException("a code cannot have " + bits + " bits (use 1 to " + MOST_BITS + ")");
        }
        if (stride < 1 || stride > 2 || zero < 0 || zero > stride * ((1 << bits) - 1)) {
            throw new RefusedException("codes of " + bits + " bits cannot have the stride " + stride
                    + " and the zero point " + zero + " (use a stride of 1 or 2, and a zero within their range)");
        }
    }

    /** From 0 to 2^bits - 1. */
    public static Coding unsigned(int bits) {
        return withZeroPoint(bits, 0);
    }

    /** From -2^(bits - 1) to 2^(bits - 1) - 1. */
    public static Coding signed(int bits) {
        return withZeroPoint(bits, 1 << (bits - 1));
    }

    /** The code less the zero point. */
    public static Coding withZeroPoint(int bits, int zeroPoint) {
        return new Coding(bits, 1, zeroPoint);
    }

    /** The odd numbers from -(2^bits - 1) to 2^bits - 1, so -1 and 1 at one bit. */
    public static Coding symmetric(int bits) {
        return new Coding(bits, 2, (1 << bits) - 1);
    }

    /** The largest code. */
    public int top() {
        return (1 << bits) - 1;
    }

    public int integer(int code) {
        return stride * code - zero;
    }

    /** The largest absolute value of an integer. */
    public int magnitude() {
        return Math.max(zero, integer(top()));
    }

    /** The {@link #position} of the value 0. */
    public float origin() {
        return (float) zero / stride + 0.5f;
    }

    /** The codes per 1 of value. A unit of 0, which a row of zeros has, sends all values to one code. */
    public static float density(float unit, int stride) {
        return unit > SMALLEST_UNIT ? Exact.divide(1f, unit * stride) : 0f;
    }

    /** Where a value lies among the codes, of which code c takes the positions from c to c + 1. */
    static float position(float value, float density, float origin) {
        return value * density + origin;
    }

    /** The code that is nearest to a value. */
    public static int encode(float value, float density, float origin, int top) {
        return (int) Math.min(Math.max(position(value, density, origin), 0f), (float) top);
    }
}
