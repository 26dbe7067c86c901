package io.gyre.kernels;

/** Counter-based random numbers: hashes of what a draw is for, which every device and thread computes alike. */
public final class Keys {
    /** Steps from one counter to the next. */
    public static final int STRIDE = 0x9E3779B9;

    public static final int FIRST_MULTIPLIER = 0x85EBCA6B;
    public static final int SECOND_MULTIPLIER = 0xC2B2AE35;

    private Keys() {}

    /** The key of one node. The site tells apart the places in a job that draw. */
    public static int of(int seed, int step, int site, int node) {
        return mix(mix(mix(seed + STRIDE * (site + 1)) + step) ^ (node * FIRST_MULTIPLIER));
    }

    /** The 32 bits that a key gives for a counter. */
    public static int draw(int key, int counter) {
        return mix(key + counter * STRIDE);
    }

    /** MurmurHash3's finaliser. */
    public static int mix(int value) {
        int once = (value ^ (value >>> 16)) * FIRST_MULTIPLIER;
        int twice = (once ^ (once >>> 13)) * SECOND_MULTIPLIER;
        return twice ^ (twice >>> 16);
    }
}
