package io.gyre.graph.synthetic;

import io.gyre.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A degree-corrected block model with power-law degrees. A draw picks one end by weight, and the other by weight from
 * the same community or, less often, from all nodes.
 *
 * <p>With the weights laid end to end on a line, the draws that join a node to later nodes are a Poisson process on
 * that line. Walking it in exponential steps gives each neighbour once, so nothing has to be sorted or merged. A few
 * too many edges are drawn, and thinned evenly to the exact count.
 */
final class BlockModel {
    /** Each block has its own random numbers, so the graph does not depend on the number of threads. */
    private static final int BLOCK_NODES = 1024;

    private static final double SURPLUS = 1.21;
    private static final int END_OF_ROW = -1;

    private final Shape shape;
    /** Node v covers the line from {@code line[v]} to {@code line[v + 1]}; the whole is as long as the node count. */
    private final double[] line;
    /** The node that covers each whole number on the line. */
    private final int[] guide;

    /** The ranks say which node has the highest expected degree, which the second highest, and so on. */
    BlockModel(Shape shape, int[] ranks) {
        this.shape = shape;
        int nodes = shape.nodes();
        double shift = shift(shape);
        double[] weights = IntStream.range(0, nodes)
                .parallel()
                .mapToDouble(node -> StrictMath.pow(ranks[node] + shift, -2.0 / 3))
                .toArray();
        line = new double[nodes + 1];
        for (int node = 0; node < nodes; node++) {
            line[node + 1] = line[node] + weights[node];
        }
        double scale = nodes / line[nodes];
        guide = new int[nodes + 1];
        for (int node = 0, point = 0; node < nodes; node++) {
            line[node + 1] *= scale;
            while (point < line[node + 1]) {
                guide[point++] = node;
            }
        }
    }

    /** The graph, with node v renamed to {@code ids[v]}. */
    Graph generate(int[] ids, long seed) {
        int wanted = shape.edges() / 2;
        for (double draws = SURPLUS * wanted; ; draws *= SURPLUS) {
            int[][] blocks = drawBlocks(draws, ids, seed);
            long drawn = Arrays.stream(blocks).mapToLong(block -> block.length).sum() - shape.nodes();
            if (drawn >= wanted) {
                return thin(blocks, drawn, wanted, ids);
            }
        }
    }

    /** Weights are (rank + shift)^(-2/3), a degree exponent of 2.5; bisection finds the shift for the largest degree. */
    private static double shift(Shape shape) {
        double low = 1e-2;
        double high = shape.nodes();
        for (int round = 0; round < 40; round++) {
            double shift = Math.sqrt(low * high);
            double first = StrictMath.pow(shift, -2.0 / 3);
            double integralOfRest = 3 * (StrictMath.cbrt(shift + shape.nodes() - 0.5) - StrictMath.cbrt(shift + 0.5));
            if (first / (first + integralOfRest) * shape.edges() > shape.maxDegree()) {
                low = shift;
            } else {
                high = shift;
            }
        }
        return low;
    }

    private int[][] drawBlocks(double draws, int[] ids, long seed) {
        return IntStream.range(0, Math.ceilDiv(shape.nodes(), BLOCK_NODES))
                .parallel()
                .mapToObj(block -> drawBlock(block, draws, ids, new SplittableRandom(seed + block)))
                .toArray(int[][]::new);
    }

    /** For each node of the block: the ids of its later neighbours, then {@link #END_OF_ROW}. */
    private int[] drawBlock(int block, double draws, int[] ids, SplittableRandom random) {
        IntArrayList neighbours = new IntArrayList();
        int nodes = shape.nodes();
        for (int node = block * BLOCK_NODES; node < Math.min(nodes, (block + 1) * BLOCK_NODES); node++) {
            int community = shape.community(node);
            int end = shape.communityStart(community + 1);
            double drawsOfNode = 2 * draws * (line[node + 1] - line[node]) / nodes;
            double anywhere = drawsOfNode * (1 - shape.inside()) / nodes;
            double inside = drawsOfNode * shape.inside() / (line[end] - line[shape.communityStart(community)]);
            walk(node + 1, end, 1 / (inside + anywhere), random, ids, neighbours);
            walk(end, nodes, 1 / anywhere, random, ids, neighbours);
            neighbours.add(END_OF_ROW);
        }
        return neighbours.toIntArray();
    }

    private void walk(int first, int end, double meanStep, SplittableRandom random, int[] ids, IntArrayList found) {
        int previous = -1;
        double point = line[first] + meanStep * random.nextExponential();
        for (; point < line[end]; point += meanStep * random.nextExponential()) {
            int node = guide[(int) point];
            while (line[node + 1] <= point) {
                node++;
            }
            if (node != previous) {
                found.add(ids[node]);
            }
            previous = node;
        }
    }

    private Graph thin(int[][] blocks, long drawn, int wanted, int[] ids) {
        Graph.Builder graph = Graph.builder(shape.nodes());
        int node = 0;
        long credit = 0;
        for (int block = 0; block < blocks.length; block++) {
            for (int neighbour : blocks[block]) {
                if (neighbour == END_OF_ROW) {
                    node++;
                    continue;
                }
                credit += wanted;
                if (credit >= drawn) {
                    credit -= drawn;
                    graph.add(ids[node], neighbour);
                }
            }
            // Frees the block while the builder grows.
            blocks[block] = new int[0];
        }
        return graph.build();
    }
}
