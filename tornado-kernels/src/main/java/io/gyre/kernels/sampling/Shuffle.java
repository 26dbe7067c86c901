package io.gyre.kernels.sampling;

import io.gyre.kernels.Keys;

/**
 * A random permutation of 0 to n - 1, of which any one element can be computed alone: the swap-or-not shuffle (Hoang,
 * Morris and Rogaway 2012), after a random rotation. So threads draw without replacement, and without knowing of each other.
 */
final class Shuffle {
    /** Each round about halves the dependence between two elements. The rotation makes each one exactly uniform. */
    private static final int ROUNDS = 14;

    private Shuffle() {}

    static int element(int key, int index, int n) {
        int x = wrap(index - below(Keys.draw(key, 0), n), n);
        for (int round = 1; round <= ROUNDS; round++) {
            int bits = Keys.draw(key, round);
            int partner = wrap(below(bits, n) - x, n);
            x += (partner - x) * (Keys.draw(bits, Math.max(x, partner)) >>> 31);
        }
        return x;
    }

    private static int below(int bits, int n) {
        return (int) (((long) (bits >>> 1) * n) >>> 31);
    }

    private static int wrap(int value, int n) {
        return value + n * (value >>> 31);
    }
}
