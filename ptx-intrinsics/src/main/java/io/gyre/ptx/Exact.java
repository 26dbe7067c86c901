package io.gyre.ptx;

/** Arithmetic that gives the same bits in Java, in a lowered kernel, and when TornadoVM compiles it. */
public final class Exact {
    private Exact() {}

    /** TornadoVM divides floats approximately, but doubles exactly, and rounding their quotient again does no harm. */
    @Ptx("div.rn.f32 $r, $0, $1;")
    public static float divide(float dividend, float divisor) {
        return (float) ((double) dividend / divisor);
    }
}
