package io.gyre.ptx;

import java.util.Arrays;

/**
 * A thread's place in its one-dimensional launch, and what the threads of a block share.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#special-registers">Special registers</a>
 */
public final class Grid {
    private Grid() {}

    /** This thread's number within its block. */
    @Ptx("mov.u32 $r, %tid.x;")
    public static int thread() {
        return Lane.current().thread();
    }

    /** This block's number within the launch. */
    @Ptx("mov.u32 $r, %ctaid.x;")
    public static int block() {
        return Lane.current().block();
    }

    /** Waits for every thread of the block, and makes their writes visible. */
    @Ptx("bar.sync 0;")
    public static void barrier() {
        Lane.current().meetBlock();
    }

    /** A new array in the block's shared memory, aligned to 16 bytes and full of garbage. The length is a constant. */
    public static float[] sharedFloats(int length) {
        return (float[]) Lane.current().shared(() -> {
            float[] garbage = new float[length];
            Arrays.fill(garbage, Float.NaN);
            return garbage;
        });
    }

    /** As {@link #sharedFloats}. */
    public static int[] sharedInts(int length) {
        return (int[]) Lane.current().shared(() -> {
            int[] garbage = new int[length];
            Arrays.fill(garbage, 0xDEADBEEF);
            return garbage;
        });
    }
}
