package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.NodeIds;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.tensor.SparseOperator;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The edges that a layer aggregates over. Below, w(u, v) is the weight of the edge u -> v, or 1 in an unweighted graph.
 * All aggregations share one copy of the edges, which for a symmetric graph also serves the backward pass.
 */
public final class Block {
    private final Graph graph;
    private final NodeIds ids;
    private final SparseMatrix edges;
    private final Map<String, SparseOperator> operators = new HashMap<>();
    private @Nullable SparseMatrix reversed;

    /** A whole graph. The ids name its nodes in messages. */
    public Block(Graph graph, NodeIds ids) {
        this.graph = graph;
        this.ids = ids;
        float[] weights = graph.weights();
        edges = SparseMatrix.of(graph.nodes(), graph.offsets(), graph.sources())
                .withWeights(weights == null ? Buffer.NO_FLOATS : Buffer.constant(weights));
    }

    /** The sum of w(u, v) h(u) over the edges u -> v. */
    public Tensor sum(Tensor h) {
        return apply("sum", h, () -> edges);
    }

    /** h(v) plus the {@link #sum}. */
    public Tensor sumWithSelf(Tensor h) {
        return apply("sumWithSelf", h, () -> edges.withDiagonal(perNode(_ -> 1)));
    }

    /** The {@link #sum} over the number of edges; 0 where there are none. */
    public Tensor mean(Tensor h) {
        int[] offsets = graph.offsets();
        return apply(
                "mean",
                h,
                () -> edges.withScales(
                        perNode(node -> 1.0 / Math.max(1, offsets[node + 1] - offsets[node])), Buffer.NO_FLOATS));
    }

    /**
     * The sum of w(u, v) h(u) / sqrt(d(u) d(v)), after a node without a self loop is given one of weight 1. The degree
     * d(v) is the weight of the edges into v.
     */
    public Tensor normalizedSum(Tensor h) {
        return apply("normalizedSum", h, () -> {
            refuseNegativeWeights();
            Buffer scale = perNode(node -> {
                double degree = weightInto(node) + addedLoop(node);
                return degree > 0 ? 1 / Math.sqrt(degree) : 0;
            });
            return edges.withDiagonal(perNode(this::addedLoop)).withScales(scale, scale);
        });
    }

    private Tensor apply(String name, Tensor h, Supplier<SparseMatrix> make) {
        return operators
                .computeIfAbsent(name, _ -> {
                    SparseMatrix matrix = make.get();
                    return new SparseOperator(matrix, () -> matrix.transposeOver(reversed()));
                })
                .apply(h);
    }

    private SparseMatrix reversed() {
        if (reversed == null) {
            reversed = graph.symmetric() ? edges : edges.transpose();
        }
        return reversed;
    }

    private Buffer perNode(IntToDoubleFunction value) {
        float[] values = new float[graph.nodes()];
        IntStream.range(0, values.length).parallel().forEach(node -> values[node] = (float) value.applyAsDouble(node));
        return Buffer.constant(values);
    }

    private double addedLoop(int node) {
        return Arrays.binarySearch(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1], node) < 0 ? 1 : 0;
    }

    private double weightInto(int node) {
        float[] weights = graph.weights();
        int from = graph.offsets()[node];
        int to = graph.offsets()[node + 1];
        return weights == null
                ? to - from
                : IntStream.range(from, to).mapToDouble(edge -> weights[edge]).sum();
    }

    private void refuseNegativeWeights() {
        float[] weights = graph.weights();
        for (int node = 0; weights != null && node < graph.nodes(); node++) {
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                if (weights[edge] < 0) {
                    throw new InputException(
                            "edge " + ids.get(graph.sources()[edge]) + "->" + ids.get(node)
                                    + " has the weight " + weights[edge]
                                    + ", but GCN's normalisation needs weights of 0 or more (leave out --weighted, or use another model or aggregation)");
                }
            }
        }
    }
}
