package io.gyre.graph.partition;

import static io.gyre.graph.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionerTest {
    @Property(seed = "1", tries = 300)
    void keepsItsPromisesOnAnyGraph(
            @ForAll @IntRange(min = 1, max = 600) int nodes,
            @ForAll @IntRange(max = 2000) int edges,
            @ForAll @IntRange(max = 600) int extraParts,
            @ForAll boolean directed,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Graph.Builder builder = Graph.builder(nodes).directed(directed);
        for (int edge = 0; edge < edges; edge++) {
            builder.add(random.nextInt(1 + random.nextInt(nodes)), random.nextInt(nodes));
        }
        checked(builder.build(), 1 + extraParts % nodes, seed);
    }

    @Property(seed = "2", tries = 20)
    void recoversPlantedCommunities(@ForAll @IntRange(min = 2, max = 12) int communities, @ForAll long seed) {
        int size = 100;
        int nodes = communities * size;
        SplittableRandom random = new SplittableRandom(seed);
        Graph.Builder builder = Graph.builder(nodes);
        for (int node = 0; node < nodes; node++) {
            builder.add(node, random.nextInt(nodes));
            for (int edge = 0; edge < 10; edge++) {
                builder.add(node, random.nextInt(size) * communities + node % communities);
            }
        }
        Partition partition = checked(builder.build(), communities, seed);
        for (int node = 0; node < nodes; node++) {
            assertEquals(partition.part(node % communities), partition.part(node));
        }
    }

    @Test
    void dependsOnTheSeedButNotOnTheThreads() {
        Graph graph = Datasets.graph("synthetic:small", LoadOptions.defaults());
        assertArrayEquals(partsWith(1, graph, 7), partsWith(4, graph, 7));
        assertFalse(Arrays.equals(partsWith(1, graph, 7), partsWith(1, graph, 8)));
    }

    @Test
    void ignoresDirectionsWeightsAndSelfLoops() {
        SplittableRandom random = new SplittableRandom(3);
        Graph.Builder plain = Graph.builder(500);
        Graph.Builder adorned = Graph.builder(500).directed(true);
        for (int edge = 0; edge < 2000; edge++) {
            int source = random.nextInt(500);
            int target = (source + random.nextInt(1, 500)) % 500;
            plain.add(source, target);
            adorned.add(source, target, random.nextInt(-5, 5)).add(source, source);
        }
        assertArrayEquals(partsWith(1, plain.build(), 0), partsWith(1, adorned.build(), 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 100, 1999, 2000})
    void cutsNothingWithoutEdgesAndNearlyTheLeastInAStar(int parts) {
        assertEquals(0, checked(Graph.builder(2000).build(), parts, 0).edgeCut());
        int least = Math.max(0, 2000 - largestAllowed(2000, parts));
        long cut = checked(joining(2000, _ -> 0), parts, 0).edgeCut();
        assertTrue(cut <= least + 1, "cut " + cut);
    }

    @Test
    void keepsSmallComponentsWhole() {
        assertEquals(0, checked(joining(5000, node -> node - node % 5), 8, 0).edgeCut());
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "4, 600", "40, 780"})
    void spreadsACliqueEvenly(int parts, int cut) {
        Graph.Builder clique = Graph.builder(40);
        IntStream.range(0, 40 * 40).forEach(pair -> clique.add(pair / 40, pair % 40));
        assertEquals(cut, checked(clique.build(), parts, 0).edgeCut());
    }

    @ParameterizedTest
    @CsvSource({"2, 64", "4, 128", "16, 384", "64, 896"})
    void cutsAMeshNearlyAsWellAsStraightLines(int parts, int straight) {
        Graph mesh = joining(64 * 64, node -> node % 64 == 0 ? node : node - 1, node -> node < 64 ? node : node - 64);
        long cut = checked(mesh, parts, 0).edgeCut();
        assertTrue(cut <= 1.25 * straight, "cut " + cut);
    }

    @Test
    void refusesPartsOutOfRange() {
        Graph graph = Graph.builder(5).build();
        assertRefused(() -> Partitioner.METIS.partition(graph, 0, 0), "0 parts", "from 1 to 5");
        assertRefused(() -> Partitioner.METIS.partition(graph, 6, 0), "6 parts", "from 1 to 5");
        assertRefused(() -> Partitioner.METIS.partition(Graph.builder(0).build(), 1, 0), "at least 1 node");
    }

    /** Beside the cuts of gpmetis 5.1.0, on graphs from the folder that GYRE_TEST_DATA names. */
    @ParameterizedTest
    @CsvSource({
        "artist, 4, 159312",
        "artist, 16, 290649",
        "artist, 1500, 709451",
        "pubmed-ogb, 4, 2574",
        "pubmed-ogb, 16, 7540",
        "pubmed-ogb, 1500, 33446"
    })
    void cutsRealGraphsAsWellAsMetis(String name, int parts, int metisCut) {
        String folder = System.getenv("GYRE_TEST_DATA");
        assumeTrue(folder != null, "GYRE_TEST_DATA is not set");
        long cut =
                checked(Datasets.open(Path.of(folder, name)).graph(), parts, 0).edgeCut();
        assertTrue(cut <= 1.05 * metisCut, "cut " + cut);
    }

    /** Each rule gives every node one neighbour, or itself for none. */
    private static Graph joining(int nodes, IntUnaryOperator... rules) {
        Graph.Builder builder = Graph.builder(nodes);
        for (IntUnaryOperator rule : rules) {
            IntStream.range(0, nodes).forEach(node -> builder.add(node, rule.applyAsInt(node)));
        }
        return builder.build();
    }

    /** Parallel streams run in the pool of the thread that starts them. */
    private static int[] partsWith(int threads, Graph graph, long seed) {
        try (ForkJoinPool pool = new ForkJoinPool(threads)) {
            Partition partition = pool.submit(() -> checked(graph, 37, seed)).join();
            return IntStream.range(0, graph.nodes()).map(partition::part).toArray();
        }
    }

    private static int largestAllowed(int nodes, int parts) {
        return Math.max(Math.ceilDiv(nodes, parts), 103 * nodes / (100 * parts));
    }

    /** Partitions, and asserts all that holds for every graph. */
    private static Partition checked(Graph graph, int parts, long seed) {
        Partition partition = Partitioner.METIS.partition(graph, parts, seed);
        int nodes = graph.nodes();
        int[] sizes = new int[parts];
        IntStream.range(0, nodes).forEach(node -> sizes[partition.part(node)]++);
        assertEquals(parts, partition.parts());
        assertEquals(0, partition.start(0));
        for (int part = 0; part < parts; part++) {
            assertTrue(sizes[part] >= 1 && sizes[part] <= largestAllowed(nodes, parts), "size " + sizes[part]);
            assertEquals(sizes[part], partition.start(part + 1) - partition.start(part));
        }
        assertArrayEquals(
                IntStream.range(0, nodes)
                        .boxed()
                        .sorted(Comparator.comparingInt(partition::part))
                        .mapToInt(Integer::intValue)
                        .toArray(),
                partition.order());
        assertEquals(Arrays.stream(sizes).max().orElseThrow() / ((double) nodes / parts), partition.imbalance(), 1e-12);
        assertEquals(recount(graph, partition), partition.edgeCut());
        return partition;
    }

    private static long recount(Graph graph, Partition partition) {
        return IntStream.range(0, graph.nodes())
                .boxed()
                .flatMapToLong(target -> Arrays.stream(
                                graph.sources(), graph.offsets()[target], graph.offsets()[target + 1])
                        .filter(source -> partition.part(source) != partition.part(target))
                        .mapToLong(
                                source -> (long) Math.min(source, target) * graph.nodes() + Math.max(source, target)))
                .distinct()
                .count();
    }
}
