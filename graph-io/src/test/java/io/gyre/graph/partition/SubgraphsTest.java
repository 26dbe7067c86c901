package io.gyre.graph.partition;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Graph;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SubgraphsTest {
    @Property(seed = "1", tries = 200)
    void aSubgraphIsTheOneBuiltEdgeByEdge(@ForAll boolean directed, @ForAll boolean weighted, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = random.nextInt(1, 60);
        Graph.Builder whole = Graph.builder(size).directed(directed);
        for (int edge = random.nextInt(300); edge > 0; edge--) {
            add(whole, random.nextInt(size), random.nextInt(size), weighted, random.nextFloat());
        }
        Graph graph = whole.build();
        Partition partition = Partitioner.HASH.partition(graph, random.nextInt(size) + 1, seed);
        List<Integer> parts = IntStream.range(0, partition.parts()).boxed().collect(Collectors.toList());
        Collections.shuffle(parts, random);
        List<Integer> chosen = parts.subList(0, random.nextInt(parts.size()) + 1);

        List<Integer> nodes =
                chosen.stream().flatMap(part -> partition.stored(part).boxed()).toList();
        int rows = nodes.size() + random.nextInt(3);
        Graph.Builder kept = Graph.builder(rows).directed(true);
        for (int node : nodes) {
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                int source = nodes.indexOf(graph.sources()[edge]);
                if (source >= 0) {
                    add(kept, source, nodes.indexOf(node), weighted, weighted ? graph.weights()[edge] : 1);
                }
            }
        }
        Graph expected = kept.build();

        Subgraphs subgraphs = new Subgraphs(graph, partition);
        Graph found = subgraphs.on(chosen, rows);
        assertEquals(nodes, Arrays.stream(subgraphs.nodes(chosen)).boxed().toList());
        assertArrayEquals(expected.offsets(), found.offsets());
        assertArrayEquals(expected.sources(), found.sources());
        assertEquals(expected.selfLoops(), found.selfLoops());
        if (expected.sources().length > 0) {
            assertArrayEquals(expected.weights(), found.weights());
        }
    }

    private static void add(Graph.Builder builder, int source, int target, boolean weighted, float weight) {
        var _ = weighted ? builder.add(source, target, weight) : builder.add(source, target);
    }
}
