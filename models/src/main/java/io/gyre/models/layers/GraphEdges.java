package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.NodeIds;
import io.gyre.kernels.Engine;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.tensor.Links;
import io.gyre.models.tensor.Once;
import io.gyre.models.tensor.SparseOperator;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A graph, or subgraphs of it, whose degrees the host knows. All aggregations share one copy of the edges, which for a
 * symmetric graph also serves the backward pass.
 */
final class GraphEdges implements Edges {
    private record Scales(Buffer rows, Buffer columns) {}

    private final Engine engine;
    private final Graph whole;
    private final NodeIds ids;
    private final Feed feed;
    private final Supplier<SparseMatrix> edges;
    private final Supplier<SparseMatrix> reversed;
    private final Map<Rule, Scales> scales = new HashMap<>();
    private final Map<Rule, SparseMatrix> matrices = new HashMap<>();

    GraphEdges(Engine engine, Graph whole, NodeIds ids, Feed feed) {
        this.engine = engine;
        this.whole = whole;
        this.ids = ids;
        this.feed = feed;
        edges = new Once<>(() -> feed.edges(false));
        reversed = feed.symmetric() ? edges : new Once<>(() -> feed.edges(true));
    }

    @Override
    public int targets() {
        return feed.nodes();
    }

    @Override
    public Links links() {
        return new Links(edges.get(), List.of());
    }

    @Override
    public Links reversed() {
        return new Links(reversed.get(), List.of());
    }

    @Override
    public UnaryOperator<Tensor> aggregation(Rule rule) {
        Scales both = scales(rule);
        PerNode loops = (graph, node) -> loop(rule, graph, node);
        return new SparseOperator(
                feed.nodes(),
                engine,
                () -> matrix(rule),
                () -> matrix(rule).transposeOver(reversed.get()),
                () -> new SparseOperator.Counts(feed.counts(loops), both.rows, both.columns))::apply;
    }

    SparseMatrix matrix(Rule rule) {
        return matrices.computeIfAbsent(rule, _ -> {
            Buffer loops = rule.loop() == Rule.Loop.NONE
                    ? Buffer.NO_FLOATS
                    : feed.perNode((graph, node) -> loop(rule, graph, node));
            return edges.get().withDiagonal(loops).withScales(scales(rule).rows, scales(rule).columns);
        });
    }

    private Scales scales(Rule rule) {
        return scales.computeIfAbsent(rule, _ -> switch (rule.norm()) {
            case NONE -> new Scales(Buffer.NO_FLOATS, Buffer.NO_FLOATS);
            case MEAN ->
                new Scales(
                        feed.perNode((graph, node) -> 1.0 / Math.max(1, graph.degree(node) + loop(rule, graph, node))),
                        Buffer.NO_FLOATS);
            case SYMMETRIC -> {
                refuseNegativeWeights();
                Buffer scale = feed.perNode((graph, node) -> {
                    double degree = weightInto(graph, node) + loop(rule, graph, node);
                    return degree > 0 ? 1 / Math.sqrt(degree) : 0;
                });
                yield new Scales(scale, scale);
            }
        });
    }

    private static int loop(Rule rule, Graph graph, int node) {
        return switch (rule.loop()) {
            case NONE -> 0;
            case MISSING -> graph.hasSelfLoop(node) ? 0 : 1;
            case ALL -> 1;
        };
    }

    private static double weightInto(Graph graph, int node) {
        float[] weights = graph.weights();
        return weights == null
                ? graph.degree(node)
                : IntStream.range(graph.offsets()[node], graph.offsets()[node + 1])
                        .mapToDouble(edge -> weights[edge])
                        .sum();
    }

    private void refuseNegativeWeights() {
        float[] weights = whole.weights();
        for (int node = 0; weights != null && whole.hasNegativeWeights() && node < whole.nodes(); node++) {
            for (int edge = whole.offsets()[node]; edge < whole.offsets()[node + 1]; edge++) {
                if (weights[edge] < 0) {
                    throw new InputException(
                            "edge " + ids.get(whole.sources()[edge]) + "->" + ids.get(node) + " has the weight "
                                    + weights[edge]
                                    + ", but GCN's normalisation needs weights of 0 or more (leave out --weighted, or use another model or aggregation)");
                }
            }
        }
    }
}
