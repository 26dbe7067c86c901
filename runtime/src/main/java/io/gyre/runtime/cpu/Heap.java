package io.gyre.runtime.cpu;

import io.gyre.runtime.MemoryPlan;

/** The Java heap, as the memory of devices whose buffers are arrays. */
public final class Heap {
    private Heap() {}

    /** Refuses a job whose new arrays would not fit. */
    public static void requireRoom(long bytes) {
        if (bytes > free()) {
            System.gc();
        }
        MemoryPlan.requireRoom(bytes, free(), "Java heap", "raise -Xmx, or use a smaller model");
    }

    private static long free() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
