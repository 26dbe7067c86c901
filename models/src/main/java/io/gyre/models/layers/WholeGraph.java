package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.stream.IntStream;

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
    public Buffer perNode(PerNode value) {
        return Buffer.constant(value.floats(graph));
    }

    @Override
    public BitAdjacency counts(PerNode diagonal) {
        int[] loops = IntStream.range(0, nodes())
                .parallel()
                .map(node -> (int) diagonal.of(graph, node))
                .toArray();
        return Tiler.tile(graph.offsets(), graph.sources(), loops, leastEdges);
    }
}
