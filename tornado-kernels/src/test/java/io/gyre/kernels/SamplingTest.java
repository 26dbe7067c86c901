package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.block.Aggregate;
import io.gyre.kernels.block.Distribute;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.kernels.sampling.IdMap;
import io.gyre.kernels.sampling.Neighbors;
import io.gyre.kernels.sampling.PrefixSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplingTest {
    private static final Buffer RANDOM = Buffer.constant(new int[] {1, 1});

    /** What each of so many nodes draws, when all have the neighbours 0 to degree - 1. */
    private static int[][] draws(String name, int nodes, int degree, Fanout fanout, Buffer random) {
        SparseMatrix graph = SparseMatrix.of(
                Math.max(nodes, degree),
                IntStream.rangeClosed(0, nodes).map(node -> node * degree).toArray(),
                IntStream.range(0, nodes * degree).map(edge -> edge % degree).toArray());
        Neighbors neighbors = new Neighbors(
                graph,
                Buffer.constant(IntStream.range(0, nodes).toArray()),
                nodes,
                fanout,
                0,
                random,
                ints(nodes + 1),
                ints(nodes * fanout.kept(degree) + 1),
                Buffer.NO_FLOATS,
                ints(1));
        List<int[]> results = run(name, neighbors, null);
        int[] offsets = results.get(0);
        return IntStream.range(0, nodes)
                .mapToObj(node -> Arrays.copyOfRange(results.get(1), offsets[node], offsets[node + 1]))
                .toArray(int[][]::new);
    }

    private static List<int[]> run(String name, Operation operation, String variant) {
        try (Device device = Device.open(name)) {
            Planner planner = Engine.on(device).planner();
            TaskGraph graph = new TaskGraph(
                    "test", variant == null ? planner.tasks(operation) : planner.tasks(operation, variant));
            try (Program program = device.compile(List.of(graph))) {
                program.run(graph);
                return operation.outputs().stream()
                        .map(output -> program.readInts(output.buffer()))
                        .toList();
            }
        }
    }

    private static List<String> variants(String name, Operation operation) {
        try (Device device = Device.open(name)) {
            return Engine.on(device).planner().variants(operation);
        }
    }

    private static Buffer ints(int length) {
        return Buffer.state(new int[length]);
    }

    /** @param limit what chi-square exceeds once in a thousand */
    private static void assertUniform(int[][] draws, int subsets, double limit) {
        Map<Set<Integer>, Long> counts = Stream.of(draws)
                .collect(Collectors.groupingBy(
                        drawn -> Set.of(IntStream.of(drawn).boxed().toArray(Integer[]::new)), Collectors.counting()));
        double expected = (double) draws.length / subsets;
        double chiSquare = counts.values().stream()
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        assertEquals(subsets, counts.size());
        assertTrue(chiSquare < limit, "chi-square is " + chiSquare);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void everySubsetIsEquallyLikelyAndHasNoRepeats(String device) {
        assertUniform(draws(device, 60_000, 4, new Fanout(2, 0), RANDOM), 6, 20.5);
        assertUniform(draws(device, 60_000, 7, new Fanout(3, 0), RANDOM), 35, 65.2);
        assertUniform(draws(device, 60_000, 25, new Fanout(2, 0), RANDOM), 300, 380.3);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void nodesAndStepsDrawApart(String device) {
        int[][] first = draws(device, 40_000, 4, new Fanout(1, 0), RANDOM);
        int[][] second = draws(device, 40_000, 4, new Fanout(1, 0), Buffer.constant(new int[] {2, 1}));
        assertEquals(
                0.25,
                IntStream.range(1, 40_000)
                                .filter(node -> first[node][0] == first[node - 1][0])
                                .count()
                        / 40_000.0,
                0.01);
        assertEquals(
                0.25,
                IntStream.range(0, 40_000)
                                .filter(node -> first[node][0] == second[node][0])
                                .count()
                        / 40_000.0,
                0.01);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aFanOutARateOrTheLargerOfThemIsKept(String device) {
        assertArrayEquals(new int[] {0, 1, 2, 3}, draws(device, 2, 4, new Fanout(5, 0), RANDOM)[1]);
        Map.of(Fanout.of(0, 0.29), 29, Fanout.of(0, 0.009), 0, Fanout.of(15, 0.1), 15, Fanout.of(15, 0.99), 99)
                .forEach((fanout, kept) ->
                        assertEquals(kept, (int) IntStream.of(draws(device, 2, 100, fanout, RANDOM)[1])
                                .distinct()
                                .count()));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void threadsThatShareATargetDrawAsOneDoes(String device) {
        Samples samples = new Samples(5);
        int[] degrees = IntStream.range(0, 300)
                .map(row -> row == 7 ? 90_000 : row % 3 * 20)
                .toArray();
        SparseMatrix graph = samples.sparse(300, degrees);
        int[] nodes =
                IntStream.range(0, 320).map(node -> node < 300 ? node : -1).toArray();
        for (int room : new int[] {30_000, 70_000}) {
            Checks.agree(
                    device,
                    Precision.FP32,
                    new Neighbors(
                            graph.withWeights(samples.matrix(1, graph.entries())),
                            Buffer.constant(nodes),
                            nodes.length,
                            Fanout.of(25, 0.5),
                            1,
                            RANDOM,
                            ints(nodes.length + 1),
                            ints(room),
                            Samples.out(room),
                            ints(1)));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void threadsThatInsertOneIdGetOneRow(String device) {
        int[] drawn = new int[1024];
        Arrays.fill(drawn, 77);
        IdMap map = new IdMap(
                Buffer.constant(drawn), 100_000, Buffer.state(new int[] {5, 9, 9}), 1, 3, ints(1024), ints(1));
        for (String variant : variants(device, map)) {
            List<int[]> results = run(device, map, variant);
            assertArrayEquals(new int[] {5, 77, -1}, results.get(0), variant);
            assertTrue(IntStream.of(results.get(1)).allMatch(row -> row == 1), variant);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void anIdMapThatOverflowsSaysSoAndStaysInRange(String device) {
        for (int sources : new int[] {300, 301}) {
            IdMap map = new IdMap(
                    Buffer.constant(IntStream.range(0, 600)
                            .map(edge -> 1 + edge % 300 * 4096)
                            .toArray()),
                    1 << 30,
                    ints(sources),
                    1,
                    sources,
                    ints(600),
                    ints(1));
            for (String variant : variants(device, map)) {
                List<int[]> results = run(device, map, variant);
                assertEquals(301 - sources, results.get(2)[0], variant);
                assertTrue(IntStream.of(results.get(1)).allMatch(row -> row >= 0 && row < sources), variant);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void prefixSumsSpanTiles(String device) {
        for (int length : new int[] {2048, 5003, 34_001}) {
            Buffer counts = Buffer.constant(
                    new SplittableRandom(length).ints(length, 0, 9).toArray());
            Checks.agree(device, Precision.FP32, new PrefixSum(counts, length, 100_000, ints(length + 1), ints(1)));
        }
    }

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void blocksAggregateForAnyWidthAndOperands(@ForAll long seed) {
        Random random = new Random(seed);
        Samples samples = new Samples(seed);
        int rows = 1 + random.nextInt(9);
        int columns = rows + random.nextInt(30);
        int width = new int[] {1, 7, 16, 41, 64, 100, 260, 602}[random.nextInt(8)];
        int longest = random.nextBoolean() ? 25 : 300;
        SparseMatrix a = samples.sparse(
                columns,
                random.ints(rows, 0, 6).map(draw -> draw == 5 ? longest : draw).toArray());
        IntFunction<Buffer> maybe = length -> random.nextBoolean() ? samples.matrix(1, length) : Buffer.NO_FLOATS;
        a = a.withWeights(maybe.apply(a.entries()))
                .withDiagonal(maybe.apply(rows))
                .withScales(maybe.apply(rows), maybe.apply(columns));
        Buffer picks = random.nextBoolean()
                ? Buffer.constant(random.ints(columns, 0, columns).toArray())
                : Buffer.NO_INTS;
        boolean joined = random.nextBoolean();
        Operation forward = new Aggregate(
                a,
                longest,
                samples.matrix(columns, width),
                picks,
                width,
                joined,
                Samples.out((joined ? 2L : 1L) * rows * width));
        Operation backward = new Distribute(
                a,
                samples.matrix(rows, width),
                maybe.apply(rows * width),
                maybe.apply(columns * width),
                2,
                width,
                Samples.out((long) columns * width));
        for (String device : TestDevices.all()) {
            Checks.agree(device, Precision.FP32, forward);
            Checks.agree(device, Precision.FP32, backward);
        }
    }

    /** The gradient of looking rows up has more targets than sources, which a block's never has. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void rowsThatArePickedManyTimesAreDistributed(String device) {
        SparseMatrix picks = SparseMatrix.of(
                5,
                IntStream.rangeClosed(0, 70).toArray(),
                new Random(1).ints(70, 0, 5).toArray());
        Checks.agree(
                device,
                Precision.FP32,
                new Distribute(
                        picks,
                        new Samples(1).matrix(70, 9),
                        Buffer.NO_FLOATS,
                        Buffer.NO_FLOATS,
                        1,
                        9,
                        Samples.out(5 * 9)));
    }
}
