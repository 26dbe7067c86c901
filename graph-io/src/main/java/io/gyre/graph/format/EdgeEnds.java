package io.gyre.graph.format;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the ids of edges' ends into nodes. A lookup in a large index mostly waits for memory, so all threads share a batch of them. */
final class EdgeEnds {
    static final int BATCH = 1 << 14;

    /** Is asked about each id that the index lacks, in the order of the rows. It may add the id. */
    interface Unknown {
        int node(String id, long line);
    }

    private final NodeIndex index;
    private final Unknown unknown;
    private final IntArrayList sources = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();

    /** The edges that wait: two ids and a line for each. */
    private final List<String> ids = new ArrayList<>();

    private final LongArrayList lines = new LongArrayList();

    EdgeEnds(NodeIndex index, Unknown unknown) {
        this.index = index;
        this.unknown = unknown;
    }

    void add(String source, String target, long line) {
        ids.add(source);
        ids.add(target);
        lines.add(line);
        if (lines.size() == BATCH) {
            settle();
        }
    }

    int count() {
        return sources.size() + lines.size();
    }

    /** Looks up the edges that wait. Until then, neither their nodes nor their errors are known. */
    void settle() {
        try {
            int[] found = ids.parallelStream().mapToInt(index::find).toArray();
            for (int edge = 0; edge < lines.size(); edge++) {
                sources.add(node(2 * edge, found));
                targets.add(node(2 * edge + 1, found));
            }
        } finally {
            ids.clear();
            lines.clear();
        }
    }

    /** An earlier edge of the batch may have added the id. */
    private int node(int end, int[] found) {
        int node = found[end] == NodeIndex.UNKNOWN ? index.find(ids.get(end)) : found[end];
        return node == NodeIndex.UNKNOWN ? unknown.node(ids.get(end), lines.getLong(end / 2)) : node;
    }

    int source(int edge) {
        return sources.getInt(edge);
    }

    int target(int edge) {
        return targets.getInt(edge);
    }

    boolean isKnown(int edge) {
        return source(edge) != NodeIndex.UNKNOWN && target(edge) != NodeIndex.UNKNOWN;
    }

    /** The edges of which both ends are nodes. */
    IntStream known() {
        return IntStream.range(0, count()).filter(this::isKnown);
    }
}
