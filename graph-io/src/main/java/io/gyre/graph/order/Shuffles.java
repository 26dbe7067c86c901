package io.gyre.graph.order;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Seeded orders of nodes. */
public final class Shuffles {
    private Shuffles() {}

    /** The numbers below {@code count}, shuffled. */
    public static int[] of(int count, RandomGenerator random) {
        return of(IntStream.range(0, count).toArray(), random);
    }

    /** A shuffled copy. */
    public static int[] of(int[] nodes, RandomGenerator random) {
        int[] shuffled = new int[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            int other = random.nextInt(i + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = nodes[i];
        }
        return shuffled;
    }

    /** The nodes from the highest score to the lowest, which is 0 or more. Equals keep their order. */
    public static int[] ranked(int[] nodes, int[] scores) {
        long[] keys = new long[nodes.length];
        Arrays.parallelSetAll(keys, i -> (long) -scores[nodes[i]] << Integer.SIZE | i);
        Arrays.parallelSort(keys);
        return Arrays.stream(keys).mapToInt(key -> nodes[(int) key]).toArray();
    }
}
