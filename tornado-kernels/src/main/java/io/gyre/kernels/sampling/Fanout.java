package io.gyre.kernels.sampling;

/**
 * How many of a node's neighbours are kept: the larger of {@code count} and a share of them, rounded down, or all if
 * there are fewer.
 */
public record Fanout(int count, int millionths) {
    public static final Fanout ALL = new Fanout(Integer.MAX_VALUE, 0);

    private static final int MILLION = 1_000_000;

    public Fanout {
        if (count < 0 || millionths < 0 || millionths > MILLION) {
            throw new IllegalArgumentException(
                    "a fan-out cannot keep " + count + " neighbours, or " + millionths + " in a million");
        }
    }

    public static Fanout of(int count, double rate) {
        return new Fanout(count, (int) Math.round(rate * MILLION));
    }

    public int kept(int degree) {
        return keeps(degree, count, millionths);
    }

    static int keeps(int degree, int count, int millionths) {
        return Math.min(degree, Math.max(count, (int) ((long) degree * millionths / MILLION)));
    }
}
