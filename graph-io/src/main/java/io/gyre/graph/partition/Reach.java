package io.gyre.graph.partition;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The neighbourhoods of up to 512 nodes at once. Each node that is reached has a bit for each start, in one cache line, so an edge
 * that many searches share is followed once.
 */
final class Reach {
    static final int WORDS = 8;
    static final int STARTS = WORDS * Long.SIZE;

    private final Graph graph;
    private final long[] bits;
    private final boolean[] isReached;
    private final IntArrayList reached = new IntArrayList();

    Reach(Graph graph) {
        this.graph = graph;
        bits = new long[Features.elements(graph.nodes(), WORDS)];
        isReached = new boolean[graph.nodes()];
    }

    void search(int[] starts, int hops) {
        reached.forEach((int node) -> {
            isReached[node] = false;
            Arrays.fill(bits, node * WORDS, (node + 1) * WORDS, 0);
        });
        reached.clear();
        for (int start = 0; start < starts.length; start++) {
            visit(starts[start]);
            bits[starts[start] * WORDS + start / Long.SIZE] |= 1L << start;
        }
        for (int hop = 0; hop < hops; hop++) {
            int[] from = reached.toIntArray();
            long[] before = new long[from.length * WORDS];
            Arrays.setAll(before, i -> word(from[i / WORDS], i % WORDS));
            for (int i = 0; i < from.length; i++) {
                pass(from[i], before, i * WORDS);
            }
        }
    }

    private void pass(int node, long[] before, int first) {
        int[] sources = graph.sources();
        for (int edge = graph.offsets()[node], end = graph.offsets()[node + 1]; edge < end; edge++) {
            int row = sources[edge] * WORDS;
            visit(sources[edge]);
            for (int word = 0; word < WORDS; word++) {
                bits[row + word] |= before[first + word];
            }
        }
    }

    private void visit(int node) {
        if (!isReached[node]) {
            isReached[node] = true;
            reached.add(node);
        }
    }

    IntArrayList reached() {
        return reached;
    }

    /** Bit b says whether the start 64 {@code word} + b reaches the node. */
    long word(int node, int word) {
        return bits[node * WORDS + word];
    }
}
