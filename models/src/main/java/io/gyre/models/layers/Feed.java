package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;

/** Where a {@link Block} gets its buffers: from one whole graph, or from whichever batch is loaded. */
public interface Feed {
    int nodes();

    boolean symmetric();

    /** The edges with their weights, or else their transpose. */
    SparseMatrix edges(boolean reversed);

    /** A float for each node. */
    Buffer perNode(PerNode value);

    /** The edges as counts, plus a diagonal of zeros and ones. */
    BitAdjacency counts(PerNode diagonal);

    /**
     * Constants.
     *
     * @param leastEdges as {@link Tiler#tile} takes it
     */
    static Feed of(Graph graph, int leastEdges) {
        return new WholeGraph(graph, leastEdges);
    }
}
