package io.gyre.kernels.attention;

/** {@link Attention#weight} for a CPU, where {@code Math.exp} would take most of the time. */
@SuppressWarnings("ArrayRecordComponent")
record HostWeights(float[] ofSources, float[] ofTargets, float[] normalizers) {
    /** Adding this rounds to a whole number, which then lies in the low bits. */
    private static final float ROUNDER = 3 << 22;

    private static final float LN2_HIGH = 355 / 512f;
    private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
    private static final float LOG2_E = (float) (1 / Math.log(2));

    /** Below this, an exponential is no normal float. */
    private static final float LEAST = -87;

    /** Each end is its node times the heads, plus the head. */
    float weight(int source, int target) {
        return exp(Attention.score(ofSources[source] + ofTargets[target]) - normalizers[2 * target])
                * normalizers[2 * target + 1];
    }

    /** LeakyReLU's, without a branch. */
    float slope(int source, int target) {
        int positive = Float.floatToRawIntBits(0f - (ofSources[source] + ofTargets[target])) >>> 31;
        return Attention.NEGATIVE_SLOPE + positive * (1 - Attention.NEGATIVE_SLOPE);
    }

    /** For x up to 0, to a float's precision. The Vector API's would give other bits once the JIT has compiled it. */
    static float exp(float x) {
        float shifted = x * LOG2_E + ROUNDER;
        float whole = shifted - ROUNDER;
        float rest = x - whole * LN2_HIGH - whole * LN2_LOW;
        float tail = 1 / 24f + rest * (1 / 120f + rest * (1 / 720f));
        float series = 1 + rest * (1 + rest * (1 / 2f + rest * (1 / 6f + rest * tail)));
        return x < LEAST ? 0f : series * Float.intBitsToFloat((Float.floatToRawIntBits(shifted) + 127) << 23);
    }
}
