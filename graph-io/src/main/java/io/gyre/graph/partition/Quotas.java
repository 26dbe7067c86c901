package io.gyre.graph.partition;

import java.util.Arrays;

/** For each part, the weight that it should have and the weight that it may have. */
final class Quotas {
    /** Rounded up, so together they cover the whole. */
    private final long[] shares;

    private final long[] limits;

    private Quotas(long[] shares, long[] limits) {
        this.shares = shares;
        this.limits = limits;
    }

    static Quotas equal(int totalWeight, int parts, long limit) {
        long[] shares = new long[parts];
        long[] limits = new long[parts];
        Arrays.fill(shares, Math.ceilDiv(totalWeight, parts));
        Arrays.fill(limits, limit);
        return new Quotas(shares, limits);
    }

    /**
     * For two sides that will be cut further, into so many parts of at most {@code limit} each. The tolerance is spread
     * over the bisections still to come, so a side that came out light leaves more to its own.
     */
    static Quotas sides(int totalWeight, int leftParts, int rightParts, long limit) {
        int parts = leftParts + rightParts;
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(parts - 1);
        double tolerance = StrictMath.pow(Math.max(1, (double) limit * parts / totalWeight), 1.0 / depth);
        long left = Math.ceilDiv((long) totalWeight * leftParts, parts);
        long right = Math.ceilDiv((long) totalWeight * rightParts, parts);
        return new Quotas(new long[] {left, right}, new long[] {(long) (left * tolerance), (long) (right * tolerance)});
    }

    int parts() {
        return shares.length;
    }

    long share(int part) {
        return shares[part];
    }

    long limit(int part) {
        return limits[part];
    }
}
