package io.gyre.ptx;

/**
 * Atomic updates of global or shared memory. Those of ints return the old value. The Java twins need no locks, because the
 * emulator runs one lane at a time.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#parallel-synchronization-and-communication-instructions-atom">atom</a>
 */
public final class Atomics {
    private Atomics() {}

    @Ptx("atom.space.add.s32 $r, [$0], $2;")
    public static int add(int[] array, int index, int amount) {
        int old = array[index];
        array[index] = old + amount;
        return old;
    }

    @Ptx("atom.space.min.s32 $r, [$0], $2;")
    public static int min(int[] array, int index, int value) {
        int old = array[index];
        array[index] = Math.min(old, value);
        return old;
    }

    /** Gives each thread that {@code wants} one the next number of a counter, with one addition for the whole block. All must call it. */
    public static int draw(int[] counters, int index, boolean wants, int warps) {
        int[] counts = Grid.sharedInts(warps + 1);
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int warp = Grid.thread() >> 5;
        int votes = Warp.ballot(wants);
        if (lane == 0) {
            counts[warp] = Integer.bitCount(votes);
        }
        Grid.barrier();
        int count = Memory.loadOrZero(counts, lane, lane < warps);
        int total = Warp.sum(count);
        if (Grid.thread() == 0) {
            counts[warps] = total == 0 ? 0 : add(counters, index, total);
        }
        int earlier = Warp.sum(lane < warp ? count : 0) + Integer.bitCount(votes & ((1 << lane) - 1));
        Grid.barrier();
        return counts[warps] + earlier;
    }

    @Ptx("atom.space.cas.b32 $r, [$0], $2, $3;")
    public static int compareAndSwap(int[] array, int index, int expected, int replacement) {
        int old = array[index];
        if (old == expected) {
            array[index] = replacement;
        }
        return old;
    }

    /** Unlike Java's sum, it flushes subnormal numbers to zero. */
    @Ptx("red.global.add.f32 [$0], $2;")
    public static void add(float[] array, int index, float amount) {
        array[index] += amount;
    }
}
