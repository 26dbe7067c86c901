package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.function.Function;

/** A graph that never changes. */
record WholeGraph(Graph graph, int leastEdges) implements Feed {
    @Override
    public int nodes() {
        return graph.nodes();
    }

    @Override
    public boolean symmetric() {
        return graph.symmetric();
    }

    @Override
    public SparseMatrix edges(boolean reversed) {
        Graph wanted = reversed ? graph.transpose() : graph;
        float[] weights = wanted.weights();
        return SparseMatrix.of(wanted.nodes(), wanted.offsets(), wanted.sources())
                .withWeights(weights == null ? Buffer.NO_FLOATS : Buffer.constant(weights));
    }

    @Override
    public Buffer perNode(Function<Graph, float[]> values) {
        return Buffer.constant(values.apply(graph));
    }

    @Override
    public BitAdjacency counts(Function<Graph, int[]> diagonal) {
        return Tiler.tile(graph.offsets(), graph.sources(), diagonal.apply(graph), leastEdges);
    }
}
