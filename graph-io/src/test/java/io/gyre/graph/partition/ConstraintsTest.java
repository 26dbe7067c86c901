package io.gyre.graph.partition;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Graph;
import io.gyre.graph.Split;
import io.gyre.graph.order.Shuffles;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The partitioners that balance a split. */
class ConstraintsTest {
    private static Graph graph(int nodes, int edges, boolean directed, SplittableRandom random) {
        Graph.Builder builder = Graph.builder(nodes).directed(directed);
        for (int edge = 0; edge < edges; edge++) {
            builder.add(random.nextInt(1 + random.nextInt(nodes)), random.nextInt(nodes));
        }
        return builder.build();
    }

    /** A quarter of the nodes is in no part of it. */
    private static Split split(int nodes, SplittableRandom random) {
        return Split.inOrder(Arrays.copyOf(Shuffles.of(nodes, random), nodes * 3 / 4), nodes / 2, nodes * 5 / 8);
    }

    private static double imbalance(Partition partition, int[] nodes, IntUnaryOperator weight) {
        IntSummaryStatistics loads = partition.share(nodes).stream()
                .mapToInt(share -> Arrays.stream(share).map(weight).sum())
                .summaryStatistics();
        return loads.getSum() == 0 ? 1 : loads.getMax() / loads.getAverage();
    }

    @Property(seed = "1", tries = 200)
    void everyMethodAssignsEachNodeOfAnyGraph(
            @ForAll Partitioner method,
            @ForAll @IntRange(min = 1, max = 200) int nodes,
            @ForAll @IntRange(max = 600) int edges,
            @ForAll @IntRange(max = 12) int extraParts,
            @ForAll boolean directed,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Graph graph = graph(nodes, edges, directed, random);
        Split split = split(nodes, random);
        int parts = 1 + extraParts % nodes;
        Partition partition = method.partition(graph, split, 2, parts, seed);
        assertEquals(parts, partition.parts());
        assertArrayEquals(
                IntStream.range(0, nodes).toArray(),
                Arrays.stream(partition.order()).sorted().toArray());
        assertArrayEquals(
                partition.order(),
                method.partition(graph, split, 2, parts, seed).order());
        if (Set.of(Partitioner.HASH, Partitioner.METIS_V, Partitioner.STREAM_V, Partitioner.STREAM_B)
                .contains(method)) {
            int trainers = split.train().length;
            int most = Math.max(Math.ceilDiv(trainers, parts), trainers * 103 / (100 * parts));
            partition
                    .share(split.train())
                    .forEach(share -> assertTrue(share.length <= most, share.length + " of " + trainers));
        }
    }

    @Property(seed = "2", tries = 40)
    void eachKeepsAndReportsItsOwnConstraints(
            @ForAll Partitioner method, @ForAll @IntRange(min = 2, max = 6) int parts, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = 2400;
        Graph graph = graph(nodes, 8000, false, random);
        Split split = split(nodes, random);
        Partition partition = method.partition(graph, split, 2, parts, seed);
        int[] all = IntStream.range(0, nodes).toArray();
        int[] rest = Arrays.stream(all)
                .filter(node ->
                        Arrays.binarySearch(split.train(), node) < 0 && Arrays.binarySearch(split.valid(), node) < 0)
                .toArray();
        double degrees = imbalance(
                partition,
                all,
                node -> (int) Arrays.stream(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1])
                        .filter(other -> other != node)
                        .count());
        List<int[]> counted = switch (method) {
            case METIS -> List.of(all);
            case METIS_V, METIS_VE, STREAM_V -> List.of(split.train());
            case METIS_VET -> List.of(split.train(), split.valid(), rest);
            case STREAM_B -> List.of(split.train(), split.valid(), split.test());
            case HASH -> List.of(split.train(), split.valid(), split.test(), all);
        };
        double worst = counted.stream()
                .mapToDouble(kind -> imbalance(partition, kind, _ -> 1))
                .reduce(method == Partitioner.METIS_VE || method == Partitioner.METIS_VET ? degrees : 1, Math::max);
        assertEquals(worst, partition.imbalance(), 1e-9);
        assertTrue(worst <= 1.0301, method + " has " + worst);
    }

    /** There are more training nodes than one search takes. */
    @Property(seed = "3", tries = 12)
    void streamVIsExactlyOneSearchForEachNode(
            @ForAll @IntRange(min = 1, max = 3) int hops,
            @ForAll @IntRange(min = 2, max = 5) int parts,
            @ForAll boolean directed,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Graph graph = graph(2400, 3000, directed, random);
        Split split = split(2400, random);
        Partition partition = Partitioner.STREAM_V.partition(graph, split, hops, parts, 0);
        List<Set<Integer>> trained =
                Stream.<Set<Integer>>generate(HashSet::new).limit(parts).toList();
        List<Set<Integer>> stored =
                Stream.<Set<Integer>>generate(HashSet::new).limit(parts).toList();
        for (int node : split.train()) {
            Set<Integer> around = new HashSet<>(Set.of(node));
            for (int hop = 0; hop < hops; hop++) {
                List.copyOf(around)
                        .forEach(inner -> Arrays.stream(
                                        graph.sources(), graph.offsets()[inner], graph.offsets()[inner + 1])
                                .forEach(around::add));
            }
            int best = Collections.min(
                    IntStream.range(0, parts).boxed().toList(),
                    Comparator.<Integer>comparingDouble(part -> 0
                                    - (1
                                                    + around.stream()
                                                            .filter(trained.get(part)::contains)
                                                            .count())
                                            * ((double) split.train().length / parts
                                                    - trained.get(part).size())
                                            / (stored.get(part).size() + 1))
                            .thenComparingInt(part -> trained.get(part).size()));
            assertEquals(best, partition.part(node));
            trained.get(best).add(node);
            stored.get(best).addAll(around);
        }
        IntStream.range(0, parts)
                .forEach(part -> stored.get(part).forEach(node -> assertTrue(partition.stores(part, node))));
    }

    @Test
    void streamBKeepsEachBlockWithItsSeed() {
        Graph.Builder stars = Graph.builder(400);
        IntStream.range(0, 400).forEach(node -> stars.add(node - node % 10, node));
        Split centres =
                Split.inOrder(IntStream.range(0, 40).map(star -> 10 * star).toArray(), 24, 32);
        Partition partition = Partitioner.STREAM_B.partition(stars.build(), centres, 1, 4, 0);
        assertEquals(0, partition.edgeCut());
        assertEquals(1, partition.imbalance());
    }
}
