package io.gyre.ptx;

import java.util.Arrays;

/**
 * Wide and asynchronous memory accesses. An access of n elements must start at a multiple of n.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#data-movement-and-conversion-instructions-ld">ld</a>
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#data-movement-and-conversion-instructions-cp-async">cp.async</a>
 */
public final class Memory {
    private Memory() {}

    /** Loads four elements if {@code wanted}, and otherwise touches nothing. Unlike a branch, it lets loads overlap. */
    @Ptx("@$3 ld.space.v4.f32 {$0}, [$1];")
    public static void load4(float[] into, float[] array, int index, boolean wanted) {
        if (wanted) {
            System.arraycopy(array, aligned(index, 4), into, 0, 4);
        }
    }

    /** As for floats. */
    @Ptx("@$3 ld.space.v4.b32 {$0}, [$1];")
    public static void load4(int[] into, int[] array, int index, boolean wanted) {
        if (wanted) {
            System.arraycopy(array, aligned(index, 4), into, 0, 4);
        }
    }

    /** As {@link #load4}, for two. */
    @Ptx("@$3 ld.space.v2.f32 {$0}, [$1];")
    public static void load2(float[] into, float[] array, int index, boolean wanted) {
        if (wanted) {
            System.arraycopy(array, aligned(index, 2), into, 0, 2);
        }
    }

    /** One element if {@code wanted}, and otherwise 0. */
    @Ptx("mov.b32 $r, 0; @$2 ld.space.b32 $r, [$0];")
    public static int loadOrZero(int[] array, int index, boolean wanted) {
        return wanted ? array[index] : 0;
    }

    /** One element if {@code wanted}, and otherwise 0. */
    @Ptx("mov.f32 $r, 0f00000000; @$2 ld.space.f32 $r, [$0];")
    public static float loadOrZero(float[] array, int index, boolean wanted) {
        return wanted ? array[index] : 0f;
    }

    /** Loads one, two or four elements, as many as {@code into} has, if they are {@code wanted}. */
    public static void load(float[] into, float[] array, int index, boolean wanted) {
        if (into.length == 4) {
            load4(into, array, index, wanted);
        } else if (into.length == 2) {
            load2(into, array, index, wanted);
        } else {
            into[0] = loadOrZero(array, index, wanted);
        }
    }

    /** Stores one, two or four elements. */
    public static void store(float[] array, int index, float[] values) {
        if (values.length == 4) {
            store4(array, index, values);
        } else if (values.length == 2) {
            store2(array, index, values[0], values[1]);
        } else {
            array[index] = values[0];
        }
    }

    @Ptx("@$3 st.space.f32 [$0], $2;")
    public static void storeIf(float[] array, int index, float value, boolean wanted) {
        if (wanted) {
            array[index] = value;
        }
    }

    @Ptx("st.space.v4.f32 [$0], {$2};")
    public static void store4(float[] array, int index, float[] values) {
        System.arraycopy(values, 0, array, aligned(index, 4), 4);
    }

    @Ptx("st.space.v4.b32 [$0], {$2};")
    public static void store4(int[] array, int index, int[] values) {
        System.arraycopy(values, 0, array, aligned(index, 4), 4);
    }

    @Ptx("st.space.v2.b32 [$0], {$2, $3};")
    public static void store2(int[] array, int index, int first, int second) {
        array[aligned(index, 2)] = first;
        array[index + 1] = second;
    }

    @Ptx("st.space.v2.f32 [$0], {$2, $3};")
    public static void store2(float[] array, int index, float first, float second) {
        array[aligned(index, 2)] = first;
        array[index + 1] = second;
    }

    /**
     * Starts to copy {@code count} elements (a constant: 1, 2 or 4) from global to shared memory, or to write zeros
     * where they are not {@code present}. They have arrived only after {@link #commitCopies} and {@link #awaitCopies}.
     */
    public static void copyAsync(float[] shared, int to, float[] global, int from, int count, boolean present) {
        int bytes = count * Float.BYTES;
        if (count == 4) {
            copyPastL1(shared, to, global, from, present ? bytes : 0);
        } else {
            copyThroughL1(shared, to, global, from, bytes, present ? bytes : 0);
        }
    }

    /** As {@link #copyAsync}, for four ints, which are zeros if they are {@code absent}. */
    @Ptx("cp.async.cg.shared.global [$0], [$2], 16, $4;")
    public static void copy4Async(int[] shared, int to, int[] global, int from, boolean absent) {
        int[] values = new int[4];
        load4(values, global, from, !absent);
        Arrays.fill(shared, aligned(to, 4), to + 4, 0xDEADBEEF);
        Lane.current().startCopy(() -> store4(shared, to, values));
    }

    @Ptx("cp.async.cg.shared.global [$0], [$2], 16, $4;")
    private static void copyPastL1(float[] shared, int to, float[] global, int from, int readBytes) {
        copyThroughL1(shared, to, global, from, 16, readBytes);
    }

    @Ptx("cp.async.ca.shared.global [$0], [$2], $4, $5;")
    private static void copyThroughL1(float[] shared, int to, float[] global, int from, int bytes, int readBytes) {
        int count = bytes / Float.BYTES;
        float[] values = new float[count];
        if (readBytes > 0) {
            System.arraycopy(global, aligned(from, count), values, 0, count);
        }
        Arrays.fill(shared, aligned(to, count), to + count, Float.NaN);
        Lane.current().startCopy(() -> System.arraycopy(values, 0, shared, to, count));
    }

    /** Closes the group of copies that this thread has started. */
    @Ptx("cp.async.commit_group;")
    public static void commitCopies() {
        Lane.current().commitCopies();
    }

    /** Waits until at most {@code groupsLeft} (a constant) of this thread's newest groups are still under way. */
    @Ptx("cp.async.wait_group $0;")
    public static void awaitCopies(int groupsLeft) {
        Lane.current().awaitCopies(groupsLeft);
    }

    private static int aligned(int index, int elements) {
        if (index % elements != 0) {
            throw new IllegalArgumentException("misaligned access: " + elements + " elements at index " + index);
        }
        return index;
    }
}
