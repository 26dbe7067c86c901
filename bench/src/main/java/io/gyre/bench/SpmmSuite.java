package io.gyre.bench;

import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Samples;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import java.util.List;
import java.util.Map;

/** The sum over each node's neighbours, beside cuSPARSE. A shape is the name of a synthetic graph. */
final class SpmmSuite implements Suite {
    @Override
    public List<String> defaultShapes() {
        return List.of("arxiv", "reddit", "products");
    }

    @Override
    public List<String> inputs(Request request, boolean gpu) {
        request.refuseBits();
        return request.graphsOr(defaultShapes());
    }

    @Override
    public Operation operation(String input, int width) {
        Graph graph = Datasets.graph(input, LoadOptions.defaults());
        SparseMatrix a = SparseMatrix.of(graph.nodes(), graph.offsets(), graph.sources());
        return new Spmm(
                a, new Samples(0).matrix(graph.nodes(), width), width, Samples.out((long) graph.nodes() * width));
    }

    @Override
    public Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        return Cusparse.algorithms((Spmm) operation);
    }
}
