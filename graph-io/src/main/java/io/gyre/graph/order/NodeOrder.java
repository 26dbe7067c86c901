package io.gyre.graph.order;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.Split;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A new numbering of a graph's nodes. The arrays are shared, not copied, and must not be changed. */
public final class NodeOrder {
    private static final int SAMPLED_NODES = 1 << 14;

    /** An order is worth taking if it brings neighbours this many halvings closer. */
    private static final double LEAST_GAIN = 0.5;

    private static final int MOST_NODES = Graph.LONGEST_ARRAY / Embedding.DIMENSIONS;

    private final int[] nodes;
    private final int[] positions;

    private NodeOrder(int[] nodes) {
        this.nodes = nodes;
        positions = new int[nodes.length];
        IntStream.range(0, nodes.length).parallel().forEach(position -> positions[nodes[position]] = position);
    }

    /** An order that keeps communities together, found from the edges alone; or nothing, if the graph's own is as good. */
    public static Optional<NodeOrder> forLocality(Graph graph) {
        if (graph.nodes() > MOST_NODES) {
            return Optional.empty();
        }
        NodeOrder order = new NodeOrder(Halving.order(Embedding.of(graph)));
        return Optional.of(order)
                .filter(_ -> spread(graph, order::position) + LEAST_GAIN < spread(graph, node -> node));
    }

    /** The mean binary logarithm of the distance between an edge's ends, over a sample. */
    static double spread(Graph graph, IntUnaryOperator position) {
        int step = Math.max(1, graph.nodes() / SAMPLED_NODES);
        return IntStream.range(0, graph.nodes() / step)
                .map(i -> i * step)
                .flatMap(node -> Arrays.stream(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1])
                        .map(source -> Math.abs(position.applyAsInt(source) - position.applyAsInt(node))))
                .map(distance -> Integer.SIZE - Integer.numberOfLeadingZeros(distance))
                .average()
                .orElse(0);
    }

    /** The node at each position. */
    public int[] nodes() {
        return nodes;
    }

    int position(int node) {
        return positions[node];
    }

    public Graph apply(Graph graph) {
        return graph.renumbered(nodes, positions);
    }

    /** The same data under the same ids, without its split. */
    public Dataset apply(Dataset data) {
        return new Dataset(
                data.name(),
                apply(data.graph()),
                position -> data.ids().get(nodes[position]),
                data.features().pick(nodes),
                data.labels().pick(nodes),
                Optional.empty(),
                data.roles(),
                data.options(),
                data.notes());
    }

    /** Each part lists the same nodes in the same order. */
    public Split apply(Split split) {
        return new Split(positions(split.train()), positions(split.valid()), positions(split.test()));
    }

    private int[] positions(int[] some) {
        return Arrays.stream(some).map(this::position).toArray();
    }
}
