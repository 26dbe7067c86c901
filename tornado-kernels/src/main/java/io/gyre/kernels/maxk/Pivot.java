package io.gyre.kernels.maxk;

/** The search for a row's k-th largest value by bisection, over ints that are ordered as the values are. */
final class Pivot {
    /** Halving the range of values finds most pivots within so many rounds. Halving that of the keys then ends any search. */
    static final int ROUNDS_BY_VALUE = 14;

    private Pivot() {}

    /** Adding 0 makes -0 equal to it. */
    static int key(float value) {
        return flip(Float.floatToRawIntBits(TopK.rank(value + 0f)));
    }

    static float value(int key) {
        return Float.intBitsToFloat(flip(key));
    }

    /** The key to try next: above {@code low}, and no more than {@code high}. */
    static int between(int low, int high, int round) {
        float middle = 0.5f * value(low) + 0.5f * value(high);
        int wanted = round < ROUNDS_BY_VALUE ? flip(Float.floatToRawIntBits(middle)) : (low >> 1) + (high >> 1);
        return Math.min(Math.max(wanted, low + 1), high);
    }

    private static int flip(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }
}
