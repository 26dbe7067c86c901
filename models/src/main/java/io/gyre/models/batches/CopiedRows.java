package io.gyre.models.batches;

import io.gyre.graph.Graph;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The edges into some nodes of a graph, with their sources numbered anew.
 *
 * @param weights empty if the graph has none
 */
@SuppressWarnings("ArrayRecordComponent")
record CopiedRows(int[] offsets, int[] sources, float[] weights) {
    /** Fewer edges do not repay starting threads. */
    private static final int MOST_ON_ONE_THREAD = 1 << 16;

    /** Each row takes as many of its node's edges as the offsets leave room for. */
    static CopiedRows of(Graph graph, int[] offsets, IntUnaryOperator nodeOfRow, IntUnaryOperator rowOfNode) {
        float[] given = graph.weights();
        int[] sources = new int[offsets[offsets.length - 1]];
        float[] weights = new float[given == null ? 0 : sources.length];
        IntStream rows = IntStream.range(0, offsets.length - 1);
        (sources.length > MOST_ON_ONE_THREAD ? rows.parallel() : rows).forEach(row -> {
            int shift = graph.offsets()[nodeOfRow.applyAsInt(row)] - offsets[row];
            for (int edge = offsets[row]; edge < offsets[row + 1]; edge++) {
                sources[edge] = rowOfNode.applyAsInt(graph.sources()[shift + edge]);
                if (given != null) {
                    weights[edge] = given[shift + edge];
                }
            }
        });
        return new CopiedRows(offsets, sources, weights);
    }
}
