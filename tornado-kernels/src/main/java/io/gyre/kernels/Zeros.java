package io.gyre.kernels;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Clears a buffer of ints, into which later tasks add. */
public final class Zeros {
    private Zeros() {}

    public static Task.Loop into(Buffer ints) {
        return Task.loop(Zeros.class, "clear", ints.length(), ints);
    }

    static void clear(int first, int count, int[] ints) {
        for (@Parallel int t = 0; t < count; t++) {
            ints[first + t] = 0;
        }
    }
}
