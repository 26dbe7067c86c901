package io.gyre.ptx;

/**
 * Exchanges among the 32 lanes of a warp. All 32 must make the same call together.
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#data-movement-and-conversion-instructions-shfl-sync">shfl.sync</a>
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#parallel-synchronization-and-communication-instructions-vote-sync">vote.sync</a>
 */
public final class Warp {
    public static final int SIZE = 32;

    private Warp() {}

    /** The value that lane {@code from}, modulo 32, passed. */
    @Ptx("shfl.sync.idx.b32 $r, $0, $1, 31, -1;")
    public static int shuffle(int value, int from) {
        return (Integer) Lane.current().meetWarp(value)[from & (SIZE - 1)];
    }

    /** The value that lane {@code from}, modulo 32, passed. */
    public static float shuffle(float value, int from) {
        return Float.intBitsToFloat(shuffle(Float.floatToRawIntBits(value), from));
    }

    /** A word whose bit i is the vote of lane i. */
    @Ptx("vote.sync.ballot.b32 $r, $0, -1;")
    public static int ballot(boolean vote) {
        Object[] votes = Lane.current().meetWarp(vote);
        int word = 0;
        for (int lane = 0; lane < SIZE; lane++) {
            word |= (Boolean) votes[lane] ? 1 << lane : 0;
        }
        return word;
    }

    /** The largest value that any lane passed. */
    @Ptx("redux.sync.max.s32 $r, $0, -1;")
    public static int max(int value) {
        int largest = value;
        for (Object other : Lane.current().meetWarp(value)) {
            largest = Math.max(largest, (Integer) other);
        }
        return largest;
    }

    /** The largest value in this lane's team. The warp is cut into teams of so many lanes, a power of two. */
    public static float max(float value, int team) {
        float largest = value;
        for (int distance = 1; distance < team; distance *= 2) {
            largest = Math.max(largest, shuffle(largest, Grid.thread() ^ distance));
        }
        return largest;
    }

    /** The sum of the values that the lanes passed. */
    @Ptx("redux.sync.add.s32 $r, $0, -1;")
    public static int sum(int value) {
        int sum = 0;
        for (Object other : Lane.current().meetWarp(value)) {
            sum += (Integer) other;
        }
        return sum;
    }

    /** The same bits in every lane. */
    public static float sum(float value) {
        return sum(value, SIZE);
    }

    /** The sum over this lane's team, as in {@link #max(float, int)}. */
    public static float sum(float value, int team) {
        float sum = value;
        for (int distance = 1; distance < team; distance *= 2) {
            sum += shuffle(sum, Grid.thread() ^ distance);
        }
        return sum;
    }

    /** The sum of the values of this lane and of those before it. */
    public static int runningSum(int value) {
        int lane = Grid.thread() & (SIZE - 1);
        int sum = value;
        for (int distance = 1; distance < SIZE; distance *= 2) {
            int before = shuffle(sum, lane - distance);
            sum += lane >= distance ? before : 0;
        }
        return sum;
    }

    /** Makes what each lane has written visible to the others. */
    @Ptx("bar.warp.sync -1;")
    public static void barrier() {
        Lane.current().meetWarp(0);
    }
}
