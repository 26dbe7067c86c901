package io.gyre.models.batches;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Some nodes of a graph and the edges among them. Every batch of a job has as many rows: isolated nodes fill it up.
 *
 * @param nodes the number in the whole graph of each row that is not filling
 */
@SuppressWarnings("ArrayRecordComponent")
public record Batch(int[] nodes, Graph graph) {
    /** The batch's rows of a matrix, with {@code filling} in the others. */
    public float[] rowsOf(float[] matrix, int columns, float filling) {
        float[] rows = new float[Features.elements(graph.nodes(), columns)];
        Arrays.fill(rows, nodes.length * columns, rows.length, filling);
        for (int row = 0; row < nodes.length; row++) {
            System.arraycopy(matrix, nodes[row] * columns, rows, row * columns, columns);
        }
        return rows;
    }

    /** The batch's entries of a vector, with {@code filling} in the others. */
    public int[] entriesOf(IntUnaryOperator ofNode, int filling) {
        int[] entries = new int[graph.nodes()];
        Arrays.fill(entries, nodes.length, entries.length, filling);
        for (int row = 0; row < nodes.length; row++) {
            entries[row] = ofNode.applyAsInt(nodes[row]);
        }
        return entries;
    }
}
