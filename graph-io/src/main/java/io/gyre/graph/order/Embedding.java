package io.gyre.graph.order;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Places nodes near their neighbours: random points, averaged over the edges again and again. What varies within a
 * community dies out much sooner than what tells communities apart. A round reads only a few edges of each node, so the
 * cost does not grow with the degree.
 */
final class Embedding {
    /** A point is one cache line. */
    static final int DIMENSIONS = 16;

    private static final int ROUNDS = 10;
    private static final int NEIGHBOURS = 16;
    private static final int CHUNK = 1024;

    private Embedding() {}

    /** A point of length 1 or 0 for each node. They do not depend on the number of threads. */
    static float[] of(Graph graph) {
        float[] points = new float[Features.elements(graph.nodes(), DIMENSIONS)];
        SplittableRandom random = new SplittableRandom(0);
        for (int at = 0, bits = 0; at < points.length; at++) {
            bits = at % Integer.SIZE == 0 ? random.nextInt() : bits >>> 1;
            points[at] = 2 * (bits & 1) - 1;
        }
        float[][] both = {points, new float[points.length]};
        for (int round = 0; round < ROUNDS; round++) {
            int now = round;
            IntStream.range(0, Math.ceilDiv(graph.nodes(), CHUNK))
                    .parallel()
                    .forEach(chunk -> average(graph, chunk * CHUNK, now, both[now % 2], both[1 - now % 2]));
        }
        return directions(both[ROUNDS % 2]);
    }

    /** A node counts as its own neighbour, or the two sides of a bipartite graph would never mix. */
    private static void average(Graph graph, int first, int round, float[] from, float[] to) {
        int[] offsets = graph.offsets();
        int[] sources = graph.sources();
        int[] starts = new int[NEIGHBOURS];
        float[] sum = new float[DIMENSIONS];
        for (int node = first; node < Math.min(graph.nodes(), first + CHUNK); node++) {
            int degree = offsets[node + 1] - offsets[node];
            int taken = Math.min(degree, NEIGHBOURS);
            // Each round takes another run of the edges.
            int edge = offsets[node] + (int) ((long) (degree - taken) * round / (ROUNDS - 1));
            // Touching all the points first lets their cache misses overlap.
            float last = 0;
            for (int i = 0; i < taken; i++) {
                starts[i] = sources[edge + i] * DIMENSIONS;
                last += from[starts[i] + DIMENSIONS - 1];
            }
            System.arraycopy(from, node * DIMENSIONS, sum, 0, DIMENSIONS);
            for (int i = 0; i < taken; i++) {
                for (int axis = 0; axis < DIMENSIONS - 1; axis++) {
                    sum[axis] += from[starts[i] + axis];
                }
            }
            sum[DIMENSIONS - 1] += last;
            float share = 1f / (taken + 1);
            for (int axis = 0; axis < DIMENSIONS; axis++) {
                to[node * DIMENSIONS + axis] = sum[axis] * share;
            }
        }
    }

    /** As seen from their mean. Lengths say how isolated a node is, and not where. */
    private static float[] directions(float[] points) {
        int nodes = points.length / DIMENSIONS;
        double[] sums = new double[DIMENSIONS];
        for (int at = 0; at < points.length; at++) {
            sums[at % DIMENSIONS] += points[at];
        }
        IntStream.range(0, nodes).parallel().forEach(node -> {
            float squares = Float.MIN_NORMAL;
            for (int axis = 0, at = node * DIMENSIONS; axis < DIMENSIONS; axis++, at++) {
                points[at] -= (float) (sums[axis] / nodes);
                squares += points[at] * points[at];
            }
            float scale = (float) (1 / Math.sqrt(squares));
            for (int at = node * DIMENSIONS; at < (node + 1) * DIMENSIONS; at++) {
                points[at] *= scale;
            }
        });
        return points;
    }
}
