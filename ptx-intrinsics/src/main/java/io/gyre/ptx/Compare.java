package io.gyre.ptx;

/**
 * Comparisons of floats that take one instruction.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#comparison-and-selection-instructions-set">set</a>
 */
public final class Compare {
    private Compare() {}

    /** 1 or 0. A sum of these runs on the float units, which are twice as many as those for ints. */
    @Ptx("set.ge.f32.f32 $r, $0, $1;")
    public static float reaches(float value, float bar) {
        return value >= bar ? 1f : 0f;
    }

    /** The value, unless it is above the cap or a NaN. */
    @Ptx("min.f32 $r, $0, $1;")
    public static float capped(float value, float cap) {
        return value < cap ? value : cap;
    }
}
