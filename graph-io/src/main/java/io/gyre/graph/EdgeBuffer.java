package io.gyre.graph;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edges in the order given, kept in chunks so that growing copies nothing. */
final class EdgeBuffer {
    private static final int CHUNK_EDGES = 1 << 12;

    private final List<RowSorter.Edges> chunks = new ArrayList<>();
    private int[] ends = new int[2 * CHUNK_EDGES];
    private float @Nullable [] weights;
    private int size;

    void add(int source, int target) {
        if (size == CHUNK_EDGES) {
            Graph.requireFits((chunks.size() + 2L) * CHUNK_EDGES);
            chunks.add(last());
            ends = new int[2 * CHUNK_EDGES];
            weights = null;
            size = 0;
        }
        ends[2 * size] = source;
        ends[2 * size + 1] = target;
        size++;
    }

    void add(int source, int target, float weight) {
        add(source, target);
        if (weights == null) {
            weights = new float[CHUNK_EDGES];
            Arrays.fill(weights, 1);
        }
        weights[size - 1] = weight;
    }

    List<RowSorter.Edges> chunks() {
        return Stream.concat(chunks.stream(), Stream.of(last())).toList();
    }

    private RowSorter.Edges last() {
        return new RowSorter.Edges(MemorySegment.ofArray(ends).asSlice(0, (long) size * Long.BYTES), weights);
    }
}
