package io.gyre.ptx;

/**
 * Two 16-bit floats in the bits of one float.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#data-movement-and-conversion-instructions-cvt">cvt</a>
 */
public final class Halves {
    private Halves() {}

    @Ptx("{ .reg .b32 pair; cvt.rn.f16x2.f32 pair, $1, $0; mov.b32 $r, pair; }")
    public static float pack(float low, float high) {
        return Float.intBitsToFloat((Float.floatToFloat16(high) << 16) | (Float.floatToFloat16(low) & 0xFFFF));
    }

    @Ptx("{ .reg .b16 low, high; mov.b32 {low, high}, $0; cvt.f32.f16 $r, low; }")
    public static float low(float pair) {
        return Float.float16ToFloat((short) Float.floatToRawIntBits(pair));
    }

    @Ptx("{ .reg .b16 low, high; mov.b32 {low, high}, $0; cvt.f32.f16 $r, high; }")
    public static float high(float pair) {
        return Float.float16ToFloat((short) (Float.floatToRawIntBits(pair) >> 16));
    }
}
