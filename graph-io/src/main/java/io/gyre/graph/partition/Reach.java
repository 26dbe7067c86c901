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

    private static final int NODES_OF_A_BAND = 1 << 14;
    private static final int EDGES_OF_A_BAND = 32;

    private final Graph graph;
    private final int[] rank;
    private final int[] kept;
    private final long[] bits;
    private final boolean[] isReached;
    private final IntArrayList reached = new IntArrayList();

    /** @param rank for each node; the last hop leaves out those of a high one */
    Reach(Graph graph, int[] rank) {
        this.graph = graph;
        this.rank = rank;
        kept = new int[graph.nodes()];
        bits = new long[Features.elements(graph.nodes(), WORDS)];
        isReached = new boolean[graph.nodes()];
    }

    /** The result is complete for the nodes whose rank is below the limit. */
    void search(int[] starts, int hops, int limit) {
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
            hop(hop == hops - 1 ? limit : Integer.MAX_VALUE);
        }
    }

    /** Long rows are followed in bands of sources, so that the bits which they write stay in the cache. */
    private void hop(int limit) {
        int[] from = reached.toIntArray();
        long[] before = new long[from.length * WORDS];
        Arrays.setAll(before, i -> word(from[i / WORDS], i % WORDS));
        int[] edges = Arrays.stream(from).map(node -> graph.offsets()[node]).toArray();
        long meanDegree = Arrays.stream(from).mapToLong(graph::degree).sum() / from.length;
        long bands = Math.clamp(meanDegree / EDGES_OF_A_BAND, 1, Math.ceilDiv(graph.nodes(), NODES_OF_A_BAND));
        for (int band = 1; band <= bands; band++) {
            int bound = (int) (graph.nodes() * (long) band / bands);
            for (int i = 0; i < from.length; i++) {
                edges[i] = pass(edges[i], graph.offsets()[from[i] + 1], bound, limit, before, i * WORDS);
            }
        }
    }

    /** Follows edges up to the first whose source reaches the bound, and returns that one. */
    private int pass(int start, int end, int bound, int limit, long[] before, int first) {
        int[] sources = graph.sources();
        int count = 0;
        int edge = start;
        for (; edge < end && sources[edge] < bound; edge++) {
            // Nothing predicts which sources are kept, so this has no branch.
            int source = sources[edge];
            kept[count] = source;
            count += (rank[source] - limit) >>> 31;
        }
        for (int i = 0; i < count; i++) {
            visit(kept[i]);
            for (int word = 0; word < WORDS; word++) {
                bits[kept[i] * WORDS + word] |= before[first + word];
            }
        }
        return edge;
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
