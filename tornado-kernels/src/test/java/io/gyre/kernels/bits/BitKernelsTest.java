package io.gyre.kernels.bits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.Checks;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.kernels.VariantCheck;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BitKernelsTest {
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void everyEpilogueOfAProductAgreesWithItsDefinition(String device) {
        BitSamples samples = new BitSamples(1);
        // Rows, columns, depth and bits.
        int[][] shapes = {
            {1, 1, 1, 1}, {45, 16, 100, 2}, {33, 47, 300, 3}, {70, 80, 64, 1}, {20, 7, 9, 8}, {17, 270, 30, 4}
        };
        for (int[] shape : shapes) {
            Planes left = samples.planes(Layout.ofRows(shape[0], shape[2], Coding.symmetric(shape[3])), 0);
            Planes right =
                    samples.planes(Layout.ofColumns(shape[1], shape[2], Coding.symmetric(Math.min(2, shape[3]))), 0);
            for (Epilogue epilogue : epilogues(samples, shape[0], shape[1], shape[3])) {
                Checks.agree(device, Precision.FP32, new BitGemm(left, right, epilogue));
            }
        }
    }

    @Test
    void theSharesOfAWideRowDoNotOverflowOnTheCpu() {
        BitSamples samples = new BitSamples(3);
        int columns = 20_011;
        Planes left = samples.planes(Layout.ofRows(3, 5, Coding.unsigned(2)), 0);
        Planes right = samples.planes(Layout.ofColumns(columns, 5, Coding.unsigned(2)), 0);
        Codes codes = BitSamples.byRows(3, columns, Coding.unsigned(2));
        Checks.agree("cpu", Precision.FP32, new BitGemm(left, right, new Epilogue.Requantized(Rescaling.NONE, codes)));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void tilesAndScatteredEdgesAgreeWithTheirDefinition(String device) {
        BitSamples samples = new BitSamples(2);
        // Nodes, columns, bits, and the edges that make a tile.
        int[][] shapes = {
            {1, 3, 2, 1}, {290, 16, 2, 1}, {70, 47, 1, 999}, {530, 7, 8, 20}, {45, 270, 3, 40}, {100, 40, 5, 0}
        };
        for (int[] shape : shapes) {
            BitAdjacency a = samples.adjacency(shape[0], shape[3]);
            Codes x = samples.filledByColumns(shape[0], shape[1], Coding.symmetric(shape[2]));
            for (Epilogue epilogue : epilogues(samples, shape[0], shape[1], shape[2])) {
                Checks.agree(device, Precision.FP32, new BitSpmm(a, x, epilogue));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void hubsAreSummedApart(String device) {
        int nodes = HubSums.EDGES + 300;
        int[] degrees = new int[nodes];
        System.arraycopy(
                new int[] {5, nodes, HubSums.EDGES, HubSums.EDGES - 1, 0, HubSums.EDGES + 17}, 0, degrees, 28, 6);
        int[] offsets =
                IntStream.concat(IntStream.of(0), Arrays.stream(degrees)).toArray();
        Arrays.parallelPrefix(offsets, Integer::sum);
        int[] sources = Arrays.stream(degrees)
                .flatMap(degree -> IntStream.range(0, degree))
                .toArray();
        int[] loops = IntStream.range(0, nodes).map(node -> node % 2).toArray();
        BitSamples samples = new BitSamples(5);
        // Columns, bits, and the edges that make a tile.
        int[][] shapes = {{19, 2, Tiler.NO_TILES}, {270, 5, 257}};
        for (int[] shape : device.equals("emulator") ? List.of(shapes[0]) : List.of(shapes)) {
            BitAdjacency a = Tiler.tile(offsets, sources, loops, shape[2]);
            assertTrue(HubSums.of(a, shape[0]).isPresent());
            Codes x = samples.filledByColumns(nodes, shape[0], Coding.symmetric(shape[1]));
            Checks.agree(device, Precision.FP32, new BitSpmm(a, x, sums(nodes, shape[0])));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void tilesOfZerosAreJumpedOver(String device) {
        BitSamples samples = new BitSamples(3);
        Planes left = samples.planes(Layout.ofRows(70, 1500, Coding.unsigned(2)), 0.8);
        assertTrue(Tiles.nonZero(left, 0.5).isPresent());
        Checks.agree(
                device,
                Precision.FP32,
                new BitGemm(left, samples.planes(Layout.ofColumns(21, 1500, Coding.signed(3)), 0), sums(70, 21)));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void largeProductsAreStaged(String name) {
        BitSamples samples = new BitSamples(4);
        try (Device device = Device.open(name);
                Device cpu = Device.open("cpu")) {
            for (int[] bits : new int[][] {{1, 1}, {1, 3}, {8, 1}, {2, 2}}) {
                Layout a = Layout.ofRows(name.equals("emulator") ? 50 : 601, 1300, Coding.signed(bits[0]));
                Layout b = Layout.ofColumns(name.equals("emulator") ? 131 : 300, 1300, Coding.symmetric(bits[1]));
                Epilogue.Sums sums = sums(a.lines(), b.lines());
                BitGemm product = new BitGemm(samples.planes(a, 0), samples.planes(b, 0), sums);
                StagedKernel.Shape shape = StagedKernel.shapeFor(new WarpTile(a, b, false, 1, 1), 1)
                        .orElseThrow();
                List<Task> tasks = device.computeCapability() == 0
                        ? Engine.on(device).planner().tasks(product)
                        : List.of(StagedKernel.task(
                                shape, product.left().words(), product.right().words(), sums.sums()));
                assertEquals(0, new VariantCheck(product, cpu).verify("staged", device, Precision.FP32, tasks));
            }
        }
    }

    @Property(tries = 60, seed = "1")
    void tilingDropsNoEdge(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = 1 + random.nextInt(700);
        int[][] rows = new int[nodes][];
        int[] offsets = new int[nodes + 1];
        for (int node = 0; node < nodes; node++) {
            rows[node] = random.ints(random.nextInt(20), 0, Math.min(nodes, node + 9))
                    .distinct()
                    .sorted()
                    .toArray();
            offsets[node + 1] = offsets[node] + rows[node].length;
        }
        int[] loops = random.ints(nodes, 0, 2).toArray();
        int[] sources = Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray();
        BitAdjacency a = Tiler.tile(
                offsets, sources, loops, List.of(0, 1, 30, Tiler.DENSE, 9999).get(random.nextInt(5)));
        Codes x = new BitSamples(seed).filledByColumns(nodes, 1, Coding.signed(1 + random.nextInt(8)));
        IntUnaryOperator value = node -> x.coding().integer(x.operand().code(0, node));
        int[] expected = IntStream.range(0, nodes)
                .map(node -> Arrays.stream(rows[node]).map(value).sum() + loops[node] * value.applyAsInt(node))
                .toArray();
        Epilogue.Sums sums = sums(nodes, 1);
        try (Device cpu = Device.open("cpu")) {
            TaskGraph graph = new TaskGraph("sum", Engine.on(cpu).planner().tasks(new BitSpmm(a, x, sums)));
            try (Program program = cpu.compile(List.of(graph))) {
                program.run(graph);
                assertArrayEquals(expected, program.readInts(sums.sums()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theHostQuantizesAsTheDeviceDoes(String name) {
        float[] values = new Samples(5).uniform(37 * 300, -1, 2);
        Arrays.fill(values, 0, 300, 0);
        try (Device device = Device.open(name)) {
            for (Coding coding : List.of(Coding.unsigned(1), Coding.symmetric(3), Coding.unsigned(8))) {
                Codes expected = Codes.ofRows(values, 37, 300, coding);
                Codes codes = BitSamples.byRows(37, 300, coding);
                TaskGraph graph = new TaskGraph(
                        "pack", Engine.on(device).planner().tasks(new Quantize(Buffer.constant(values), codes)));
                try (Program program = device.compile(List.of(graph))) {
                    program.run(graph);
                    assertArrayEquals(expected.planes().constantInts(), program.readInts(codes.planes()));
                    assertArrayEquals(
                            (float[]) expected.units().contents().orElseThrow(), program.readFloats(codes.units()));
                }
            }
        }
    }

    private static List<Epilogue> epilogues(BitSamples samples, int rows, int columns, int bits) {
        Rescaling rescaling = samples.rescaling(rows, columns);
        Codes both = samples.byColumns(rows, columns, Coding.symmetric(bits));
        Codes fields = new Codes(rows, columns, both.coding(), false, both.units(), Buffer.NO_INTS, both.fields());
        return List.of(
                sums(rows, columns),
                new Epilogue.Reals(rescaling, Samples.out((long) rows * columns)),
                new Epilogue.Requantized(rescaling, BitSamples.byRows(rows, columns, Coding.unsigned(bits))),
                new Epilogue.Requantized(Rescaling.NONE, both),
                new Epilogue.Requantized(rescaling, fields));
    }

    private static Epilogue.Sums sums(int rows, int columns) {
        return new Epilogue.Sums(Buffer.state(Element.INT, (long) rows * columns));
    }
}
