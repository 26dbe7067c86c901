package io.gyre.graph.order;

import java.util.stream.IntStream;

/** Orders points so that near ones are close: it splits them in two by 2-means, and each side again. */
final class Halving {
    private static final int DIMENSIONS = Embedding.DIMENSIONS;
    private static final int LEAF = 128;
    private static final int SAMPLE = 512;
    private static final int ROUNDS = 5;

    /** A side with less than one in so many points would make the recursion deep. */
    private static final int MOST_UNEVEN = 32;

    private final float[] points;
    private final int[] order;

    private Halving(float[] points) {
        this.points = points;
        order = IntStream.range(0, points.length / DIMENSIONS).toArray();
    }

    static int[] order(float[] points) {
        Halving halving = new Halving(points);
        halving.sort(0, halving.order.length);
        return halving.order;
    }

    private void sort(int from, int to) {
        if (to - from <= LEAF) {
            return;
        }
        float[] plane = plane(from, to);
        int middle = from;
        for (int at = from; at < to; at++) {
            int point = order[at];
            order[at] = order[middle];
            order[middle] = point;
            middle += side(point, plane);
        }
        int least = (to - from) / MOST_UNEVEN;
        int[] bounds = {from, Math.min(middle - from, to - middle) < least ? (from + to) >>> 1 : middle, to};
        IntStream.range(0, 2).parallel().forEach(side -> sort(bounds[side], bounds[side + 1]));
    }

    /** The plane between the two means of a sample: its normal, and then its offset. */
    private float[] plane(int from, int to) {
        int size = Math.min(SAMPLE, (to - from) / 4);
        float[] plane = new float[DIMENSIONS + 1];
        for (int round = 0; round < ROUNDS; round++) {
            float[][] sums = new float[2][DIMENSIONS];
            int[] counts = new int[2];
            for (int i = 0; i < size; i++) {
                int point = order[from + (int) ((long) i * (to - from) / size)];
                int side = round == 0 ? i % 2 : side(point, plane);
                counts[side]++;
                for (int axis = 0; axis < DIMENSIONS; axis++) {
                    sums[side][axis] += points[point * DIMENSIONS + axis];
                }
            }
            plane[DIMENSIONS] = 0;
            for (int axis = 0; axis < DIMENSIONS; axis++) {
                float below = sums[0][axis] / Math.max(1, counts[0]);
                float above = sums[1][axis] / Math.max(1, counts[1]);
                plane[axis] = above - below;
                plane[DIMENSIONS] += plane[axis] * (above + below) / 2;
            }
        }
        return plane;
    }

    private int side(int point, float[] plane) {
        float height = 0;
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            height += points[point * DIMENSIONS + axis] * plane[axis];
        }
        return height > plane[DIMENSIONS] ? 1 : 0;
    }
}
