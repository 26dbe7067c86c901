package io.gyre.graph;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorts rows and merges their repeated entries. */
final class RowMerger {
    private RowMerger() {}

    /** A source as {@link #merge} expects it in a weighted row: marked when it only mirrors an edge that was given. */
    static int tag(int source, boolean mirror) {
        return (source << 1) | (mirror ? 1 : 0);
    }

    /** Reuses the arrays of the rows, which are spoilt afterwards. */
    static Adjacency merge(Adjacency rows) {
        int[] offsets = rows.offsets;
        int[] sources = rows.sources;
        float[] weights = rows.weights;
        int[] degrees = new int[rows.nodes()];
        NodeRange.split(rows.nodes(), sources.length)
                .forEach(range -> IntStream.range(range.first(), range.end())
                        .forEach(node -> degrees[node] = weights == null
                                ? mergeRow(sources, offsets[node], offsets[node + 1])
                                : mergeWeightedRow(sources, weights, offsets[node], offsets[node + 1])));
        int[] starts = Adjacency.offsetsOf(degrees);
        int entries = starts[rows.nodes()];
        if (entries == sources.length) {
            return rows;
        }
        float[] keptWeights = weights == null ? null : new float[entries];
        int[] kept = new int[entries];
        for (int node = 0; node < degrees.length; node++) {
            System.arraycopy(sources, offsets[node], kept, starts[node], degrees[node]);
            if (weights != null && keptWeights != null) {
                System.arraycopy(weights, offsets[node], keptWeights, starts[node], degrees[node]);
                requireFinite(kept, keptWeights, starts, node);
            }
        }
        return new Adjacency(starts, kept, keptWeights);
    }

    private static int mergeRow(int[] sources, int start, int end) {
        Arrays.sort(sources, start, end);
        int kept = start;
        for (int entry = start; entry < end; entry++) {
            if (kept == start || sources[entry] != sources[kept - 1]) {
                sources[kept++] = sources[entry];
            }
        }
        return kept - start;
    }

    /** The weight is part of the sort key, so that a sum does not depend on the order in which edges were given. */
    private static int mergeWeightedRow(int[] sources, float[] weights, int start, int end) {
        long[] keys = new long[end - start];
        for (int i = 0; i < keys.length; i++) {
            long weightBits = Integer.toUnsignedLong(Float.floatToRawIntBits(weights[start + i]));
            // Tags are unsigned, and the sort is signed.
            keys[i] = (((long) sources[start + i] << 32) | weightBits) ^ Long.MIN_VALUE;
        }
        Arrays.sort(keys);
        int kept = start;
        for (int i = 0; i < keys.length; ) {
            int tag = tagOf(keys[i]);
            double sum = 0;
            for (; i < keys.length && tagOf(keys[i]) == tag; i++) {
                sum += Float.intBitsToFloat((int) keys[i]);
            }
            // A given edge sorts before the mirror image of its reverse, which is then dropped.
            if (kept == start || sources[kept - 1] != tag >>> 1) {
                sources[kept] = tag >>> 1;
                weights[kept++] = (float) sum;
            }
        }
        return kept - start;
    }

    private static int tagOf(long key) {
        return (int) ((key ^ Long.MIN_VALUE) >>> 32);
    }

    private static void requireFinite(int[] sources, float[] weights, int[] offsets, int node) {
        for (int entry = offsets[node]; entry < offsets[node + 1]; entry++) {
            if (!Float.isFinite(weights[entry])) {
                throw new InputException("the weights of the repeated edge " + sources[entry] + "->" + node
                        + " add up to more than a 32-bit float holds (scale the weights down)");
            }
        }
    }
}
