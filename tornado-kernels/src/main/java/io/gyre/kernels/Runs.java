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
        int wide = widest(run.length | width);
        for (int done = 0; done < run.length; done += wide) {
            float[] part = new float[wide];
            Memory.load(part, array, at + done, done < left);
            for (int i = 0; i < wide; i++) {
                run[done + i] = part[i];
            }
        }
    }

    /** Stores up to {@code left} elements of such a run. */
    public static void store(float[] array, int at, float[] run, int left, int width) {
        int wide = widest(run.length | width);
        for (int done = 0; done < run.length; done += wide) {
            float[] part = new float[wide];
            for (int i = 0; i < wide; i++) {
                part[i] = run[done + i];
            }
            if (done < left) {
                Memory.store(array, at + done, part);
            }
        }
    }

    /** The most floats that one access can move at any multiple of this. */
    public static int widest(int multiple) {
        return multiple % 4 == 0 ? 4 : multiple % 2 == 0 ? 2 : 1;
    }
}
