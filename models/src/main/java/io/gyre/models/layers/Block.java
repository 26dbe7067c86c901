package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.NodeIds;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.tensor.Once;
import io.gyre.models.tensor.SparseOperator;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The edges that a layer aggregates over. Below, w(u, v) is the weight of the edge u -> v, or 1 in an unweighted graph.
 * All aggregations share one copy of the edges, which for a symmetric graph also serves the backward pass.
 */
public final class Block {
    @FunctionalInterface
    private interface PerNode {
        double of(Graph graph, int node);
    }

    private final Engine engine;
    private final Graph whole;
    private final NodeIds ids;
    private final Feed feed;
    private final Supplier<SparseMatrix> edges;
    private final Supplier<SparseMatrix> reversed;
    private final Map<String, SparseOperator> operators = new HashMap<>();

    /** A whole graph. The ids name its nodes in messages. */
    public Block(Engine engine, Graph graph, NodeIds ids) {
        this(engine, graph, ids, Feed.of(graph, Tiler.DENSE));
    }

    /** The graph or subgraphs of it, as the feed has them. */
    public Block(Engine engine, Graph whole, NodeIds ids, Feed feed) {
        this.engine = engine;
        this.whole = whole;
        this.ids = ids;
        this.feed = feed;
        edges = new Once<>(() -> feed.edges(false));
        reversed = feed.symmetric() ? edges : new Once<>(() -> feed.edges(true));
    }

    /** The sum of w(u, v) h(u) over the edges u -> v. */
    public Tensor sum(Tensor h) {
        return sum(h, false);
    }

    /** @param looped whether a node without a self loop is first given one of weight 1 */
    Tensor sum(Tensor h, boolean looped) {
        return operators
                .computeIfAbsent(
                        "sum " + looped,
                        _ -> operator(looped ? Block::addedLoop : null, Buffer.NO_FLOATS, Buffer.NO_FLOATS))
                .apply(h);
    }

    /** h(v) plus the {@link #sum}. */
    public Tensor sumWithSelf(Tensor h) {
        return operators
                .computeIfAbsent("sumWithSelf", _ -> operator((_, _) -> 1, Buffer.NO_FLOATS, Buffer.NO_FLOATS))
                .apply(h);
    }

    /** The {@link #sum} over the number of edges; 0 where there are none. */
    public Tensor mean(Tensor h) {
        return mean(h, false);
    }

    Tensor mean(Tensor h, boolean looped) {
        PerNode share = (graph, node) -> 1
                / Math.max(
                        1, graph.offsets()[node + 1] - graph.offsets()[node] + (looped ? addedLoop(graph, node) : 0));
        return operators
                .computeIfAbsent(
                        "mean " + looped,
                        _ -> operator(looped ? Block::addedLoop : null, floats(share), Buffer.NO_FLOATS))
                .apply(h);
    }

    /**
     * The sum of w(u, v) h(u) / sqrt(d(u) d(v)), after a node without a self loop is given one of weight 1. The degree
     * d(v) is the weight of the edges into v.
     */
    public Tensor normalizedSum(Tensor h) {
        return normalizedSum(h, true);
    }

    Tensor normalizedSum(Tensor h, boolean looped) {
        return operators
                .computeIfAbsent("normalizedSum " + looped, _ -> {
                    refuseNegativeWeights();
                    Buffer scale = floats((graph, node) -> {
                        double degree = weightInto(graph, node) + (looped ? addedLoop(graph, node) : 0);
                        return degree > 0 ? 1 / Math.sqrt(degree) : 0;
                    });
                    return operator(looped ? Block::addedLoop : null, scale, scale);
                })
                .apply(h);
    }

    private SparseOperator operator(@Nullable PerNode diagonal, Buffer rowScale, Buffer columnScale) {
        Supplier<SparseMatrix> matrix = new Once<>(() -> {
            Buffer loops = diagonal == null ? Buffer.NO_FLOATS : floats(diagonal);
            return edges.get().withDiagonal(loops).withScales(rowScale, columnScale);
        });
        Function<Graph, int[]> loops = graph -> IntStream.range(0, graph.nodes())
                .parallel()
                .map(node -> diagonal == null ? 0 : (int) diagonal.of(graph, node))
                .toArray();
        return new SparseOperator(
                feed.nodes(),
                engine,
                matrix,
                () -> matrix.get().transposeOver(reversed.get()),
                () -> new SparseOperator.Counts(feed.counts(loops), rowScale, columnScale));
    }

    private Buffer floats(PerNode value) {
        return feed.perNode(graph -> {
            float[] values = new float[graph.nodes()];
            IntStream.range(0, values.length).parallel().forEach(node -> values[node] = (float) value.of(graph, node));
            return values;
        });
    }

    private static double addedLoop(Graph graph, int node) {
        return Arrays.binarySearch(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1], node) < 0 ? 1 : 0;
    }

    private static double weightInto(Graph graph, int node) {
        float[] weights = graph.weights();
        int from = graph.offsets()[node];
        int to = graph.offsets()[node + 1];
        return weights == null
                ? to - from
                : IntStream.range(from, to).mapToDouble(edge -> weights[edge]).sum();
    }

    private void refuseNegativeWeights() {
        float[] weights = whole.weights();
        for (int node = 0; weights != null && node < whole.nodes(); node++) {
            for (int edge = whole.offsets()[node]; edge < whole.offsets()[node + 1]; edge++) {
                if (weights[edge] < 0) {
                    throw new InputException(
                            "edge " + ids.get(whole.sources()[edge]) + "->" + ids.get(node)
                                    + " has the weight " + weights[edge]
                                    + ", but GCN's normalisation needs weights of 0 or more (leave out --weighted, or use another model or aggregation)");
                }
            }
        }
    }
}
