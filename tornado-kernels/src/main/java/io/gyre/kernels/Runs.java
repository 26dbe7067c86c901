package io.gyre.kernels;

import io.gyre.ptx.Memory;

/** Moves a lane's run of consecutive floats between memory and registers, in the widest accesses that are aligned. */
public final class Runs {
    private Runs() {}

    /**
     * Fills {@code run} with up to {@code left} elements from {@code at} on, and leaves zeros after them.
     *
     * @param width that of the matrix in whose row the run lies, at a multiple of its own length
     */
    public static void load(float[] run, float[] array, int at, int left, int width) {
        int wide = run.length % 4 == 0 && width % 4 == 0 ? 4 : run.length % 2 == 0 && width % 2 == 0 ? 2 : 1;
        for (int done = 0; done < run.length; done += wide) {
            float[] part = new float[wide];
            Memory.load(part, array, at + done, done < left);
            for (int i = 0; i < wide; i++) {
                run[done + i] = part[i];
            }
        }
    }

    /** Stores up to {@code left} of four elements. */
    public static void store(float[] array, int at, float[] quad, int left, int width) {
        if (width % 4 == 0 && left > 0) {
            Memory.store4(array, at, quad);
        }
        for (int i = 0; width % 4 != 0 && i < 4; i++) {
            if (i < left) {
                array[at + i] = quad[i];
            }
        }
    }
}
