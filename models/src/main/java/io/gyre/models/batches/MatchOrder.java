package io.gyre.models.batches;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** FastGL's Reorder: an order of batches in which each shares many nodes with the one before. */
public final class MatchOrder {
    /** A node's batches are the bits of an int. */
    public static final int MOST_BATCHES = Integer.SIZE;

    private MatchOrder() {}

    /**
     * Batch 0 comes first, and each is followed by the unused one that matches it best: that shares the most nodes with it,
     * for the size of the smaller of the two.
     *
     * @param marks for each node, a bit for each batch that has it
     */
    public static int[] of(int[] marks, int batches) {
        List<BitSet> sets = IntStream.range(0, batches)
                .parallel()
                .mapToObj(batch -> nodesOf(marks, batch))
                .toList();
        List<Integer> unused =
                new ArrayList<>(IntStream.range(1, batches).boxed().toList());
        int[] order = new int[batches];
        for (int place = 1; place < batches; place++) {
            BitSet last = sets.get(order[place - 1]);
            double[] matches = unused.parallelStream()
                    .mapToDouble(other -> match(last, sets.get(other)))
                    .toArray();
            int best = IntStream.range(0, matches.length)
                    .reduce((a, b) -> matches[b] > matches[a] ? b : a)
                    .orElseThrow();
            order[place] = unused.get(best);
            unused.remove(Integer.valueOf(order[place]));
        }
        return order;
    }

    private static BitSet nodesOf(int[] marks, int batch) {
        long[] words = new long[Math.ceilDiv(marks.length, Long.SIZE)];
        for (int node = 0; node < marks.length; node++) {
            words[node / Long.SIZE] |= (marks[node] >>> batch & 1L) << node;
        }
        return BitSet.valueOf(words);
    }

    private static double match(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.and(second);
        return both.cardinality() / (double) Math.min(first.cardinality(), second.cardinality());
    }
}
