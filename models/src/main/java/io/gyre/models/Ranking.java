package io.gyre.models;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The scores of positive and of negative items, sorted. Equal scores count as one threshold. */
final class Ranking {
    private final double[] positives;
    private final double[] negatives;

    Ranking(int size, IntToDoubleFunction score, IntPredicate isPositive) {
        positives = IntStream.range(0, size)
                .filter(isPositive)
                .mapToDouble(score)
                .sorted()
                .toArray();
        negatives = IntStream.range(0, size)
                .filter(isPositive.negate())
                .mapToDouble(score)
                .sorted()
                .toArray();
    }

    boolean hasBothClasses() {
        return positives.length > 0 && negatives.length > 0;
    }

    double rocAuc() {
        double wins = 0;
        for (double score : positives) {
            wins += (below(negatives, score) + (double) below(negatives, Math.nextUp(score))) / 2;
        }
        return wins / positives.length / negatives.length;
    }

    double averagePrecision() {
        double precisions = 0;
        for (double score : positives) {
            double found = positives.length - below(positives, score);
            precisions += found / (found + negatives.length - below(negatives, score));
        }
        return precisions / positives.length;
    }

    /** How many values are less than the limit. {@code Arrays.binarySearch} would stop anywhere among equal ones. */
    private static int below(double[] sorted, double limit) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
