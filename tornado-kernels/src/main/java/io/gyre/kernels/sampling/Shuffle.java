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
            x = swapOrNot(x, Keys.draw(key, round), n);
        }
        return x;
    }

    /** Replaces each index in a range by its {@link #element}. */
    static void elements(int key, int[] indices, int from, int to, int n) {
        int rotation = below(Keys.draw(key, 0), n);
        for (int i = from; i < to; i++) {
            indices[i] = wrap(indices[i] - rotation, n);
        }
        for (int round = 1; round <= ROUNDS; round++) {
            int bits = Keys.draw(key, round);
            for (int i = from; i < to; i++) {
                indices[i] = swapOrNot(indices[i], bits, n);
            }
        }
    }

    private static int swapOrNot(int x, int bits, int n) {
        int partner = wrap(below(bits, n) - x, n);
        return x + (partner - x) * (Keys.draw(bits, Math.max(x, partner)) >>> 31);
    }

    private static int below(int bits, int n) {
        return (int) (((long) (bits >>> 1) * n) >>> 31);
    }

    private static int wrap(int value, int n) {
        return value + n * (value >>> 31);
    }
}
