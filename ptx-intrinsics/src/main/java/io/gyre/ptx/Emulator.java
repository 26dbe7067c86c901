package io.gyre.ptx;

/**
 * Runs a warp kernel's Java on the CPU, for tests. It is stricter than a GPU: shared memory starts as garbage, a copy
 * arrives only when it is awaited, and a misaligned access, an index out of bounds or a barrier that some threads miss
 * is an exception. Lanes take turns in a fixed order, so a missing barrier fails the same way every time.
 */
public final class Emulator {
    private Emulator() {}

    /** Calls {@code kernel} once for each thread of each block. */
    public static void launch(int blocks, int threads, Runnable kernel) {
        if (threads <= 0 || threads % Warp.SIZE != 0) {
            throw new IllegalArgumentException("a block is a whole number of warps, not " + threads + " threads");
        }
        for (int block = 0; block < blocks; block++) {
            new EmulatedBlock(block, threads).run(kernel);
        }
    }
}
