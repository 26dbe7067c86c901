package io.gyre.graph.partition;

import java.util.Arrays;

/** For each part and constraint, the load that it should have and the load that it may have. */
final class Quotas {
    private static final int LARGEST_PART_PERCENT = 103;

    /** Rounded up, so together they cover the whole. */
    private final long[][] shares;

    private final long[][] limits;

    private Quotas(int parts, int constraints) {
        shares = new long[constraints][parts];
        limits = new long[constraints][parts];
    }

    /** A part may have 1.03 times the mean, or the mean rounded up where that is more. */
    static Quotas equal(Demands demands, int parts) {
        Quotas quotas = new Quotas(parts, demands.constraints);
        for (int constraint = 0; constraint < demands.constraints; constraint++) {
            long total = demands.total(constraint);
            long share = Math.ceilDiv(total, parts);
            Arrays.fill(quotas.shares[constraint], share);
            Arrays.fill(quotas.limits[constraint], Math.max(share, total * LARGEST_PART_PERCENT / (100L * parts)));
        }
        return quotas;
    }

    /**
     * For two sides that will be cut further, into so many of these equal parts. The tolerance is spread over the bisections
     * still to come, so a side that came out light leaves more to its own.
     */
    Quotas sides(Demands demands, int[] partsOfSide) {
        int parts = partsOfSide[0] + partsOfSide[1];
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(parts - 1);
        Quotas sides = new Quotas(2, demands.constraints);
        for (int constraint = 0; constraint < demands.constraints; constraint++) {
            long total = demands.total(constraint);
            double tolerance = StrictMath.pow(
                    Math.max(1, (double) limit(0, constraint) * parts / Math.max(1, total)), 1.0 / depth);
            for (int side = 0; side < 2; side++) {
                sides.shares[constraint][side] = Math.ceilDiv(total * partsOfSide[side], parts);
                sides.limits[constraint][side] = (long) (sides.shares[constraint][side] * tolerance);
            }
        }
        return sides;
    }

    int parts() {
        return shares[0].length;
    }

    long share(int part, int constraint) {
        return shares[constraint][part];
    }

    long limit(int part, int constraint) {
        return limits[constraint][part];
    }
}
