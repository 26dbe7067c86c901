package io.gyre.graph;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes that one thread owns. Owners need no atomics, and the result does not depend on their number. */
record NodeRange(int first, int end) {
    private static final int ENTRIES_WORTH_A_THREAD = 1 << 18;

    /** A parallel stream of ranges that cover the nodes: one a core, or fewer where there is little work. */
    static Stream<NodeRange> split(int nodes, long entries) {
        int parts = Math.clamp(
                entries / ENTRIES_WORTH_A_THREAD, 1, Runtime.getRuntime().availableProcessors());
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(part ->
                        new NodeRange((int) ((long) nodes * part / parts), (int) (nodes * (part + 1L) / parts)));
    }
}
