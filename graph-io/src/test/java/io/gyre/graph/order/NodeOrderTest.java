package io.gyre.graph.order;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NodeOrderTest {
    @Test
    void gathersShuffledCommunities() {
        Dataset data = Datasets.open("synthetic:small", LoadOptions.defaults());
        int[] classes = ((Labels.Classes) data.labels()).classes();
        int[] nodes = NodeOrder.forLocality(data.graph()).orElseThrow().nodes();
        long alike = IntStream.range(1, nodes.length)
                .filter(i -> classes[nodes[i]] == classes[nodes[i - 1]])
                .count();
        assertTrue(alike > 0.6 * nodes.length, "neighbours in the order that share a community: " + alike);
    }

    @Test
    void leavesAGraphThatIsInOrderAlone() {
        Graph.Builder path = Graph.builder(5000);
        IntStream.range(1, 5000).forEach(node -> path.add(node - 1, node));
        assertTrue(NodeOrder.forLocality(path.build()).isEmpty());
        assertTrue(NodeOrder.forLocality(Graph.builder(1000).build()).isEmpty());
        assertTrue(NodeOrder.forLocality(Graph.builder(0).build()).isEmpty());
    }

    @Property(tries = 20, seed = "1")
    void keepsEveryEdgeAndItsWeight(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = 1000 + random.nextInt(1000);
        Graph.Builder builder = Graph.builder(nodes).directed(random.nextBoolean());
        for (int edge = 0; edge < 12 * nodes; edge++) {
            int source = random.nextInt(nodes);
            builder.add(source, random.nextInt(nodes / 8) * 8 + source % 8, random.nextFloat());
        }
        Graph graph = builder.build();
        NodeOrder order = NodeOrder.forLocality(graph).orElseThrow();
        assertEquals(edges(graph, node -> node), edges(order.apply(graph), position -> order.nodes()[position]));
    }

    private static Set<List<Number>> edges(Graph graph, IntUnaryOperator name) {
        Set<List<Number>> edges = new HashSet<>();
        for (int node = 0; node < graph.nodes(); node++) {
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                edges.add(
                        List.of(name.applyAsInt(graph.sources()[edge]), name.applyAsInt(node), graph.weights()[edge]));
            }
        }
        return edges;
    }
}
