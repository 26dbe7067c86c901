package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Nodes by gain, in buckets, with constant time for each operation. Within a bucket the last in is the first out,
 * which keeps a search at the place of its last move.
 */
final class GainQueue {
    /** A rank is the exponent of a float and the first bits of its fraction: whole gains up to 32 are kept apart. */
    private static final int DROPPED_BITS = 19;

    private static final int SMALLEST = Float.floatToRawIntBits(0x1p-8f) >> DROPPED_BITS;
    private static final int RANK_OF_ZERO = (Float.floatToRawIntBits(0x1p24f) >> DROPPED_BITS) - SMALLEST;
    private static final int NONE = -1;

    private final int[] heads = new int[2 * RANK_OF_ZERO + 1];
    private final BitSet occupied = new BitSet(heads.length);
    private final int[] ranks;
    private final int[] next;
    private final int[] previous;

    GainQueue(int nodes) {
        ranks = new int[nodes];
        next = new int[nodes];
        previous = new int[nodes];
        Arrays.fill(ranks, NONE);
    }

    /** Never falls as the gain rises. */
    static int rank(float gain) {
        int size = Math.clamp((Float.floatToRawIntBits(Math.abs(gain)) >> DROPPED_BITS) - SMALLEST, 0, RANK_OF_ZERO);
        return gain < 0 ? RANK_OF_ZERO - size : RANK_OF_ZERO + size;
    }

    void clear() {
        occupied.clear();
        Arrays.fill(ranks, NONE);
    }

    boolean isEmpty() {
        return occupied.isEmpty();
    }

    /** Below every rank when the queue is empty. */
    int topRank() {
        return occupied.length() - 1;
    }

    int pop() {
        int node = heads[topRank()];
        remove(node);
        return node;
    }

    /** Adds the node, or moves it up; one that ranks at least as high stays where it is. */
    void raise(int node, int rank) {
        if (rank <= ranks[node]) {
            return;
        }
        if (ranks[node] != NONE) {
            remove(node);
        }
        ranks[node] = rank;
        previous[node] = NONE;
        if (occupied.get(rank)) {
            next[node] = heads[rank];
            previous[heads[rank]] = node;
        } else {
            next[node] = NONE;
            occupied.set(rank);
        }
        heads[rank] = node;
    }

    private void remove(int node) {
        if (next[node] != NONE) {
            previous[next[node]] = previous[node];
        }
        if (previous[node] != NONE) {
            next[previous[node]] = next[node];
        } else if (next[node] != NONE) {
            heads[ranks[node]] = next[node];
        } else {
            occupied.clear(ranks[node]);
        }
        ranks[node] = NONE;
    }
}
