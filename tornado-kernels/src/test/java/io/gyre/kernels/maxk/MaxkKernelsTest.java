package io.gyre.kernels.maxk;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.kernels.Checks;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MaxkKernelsTest {
    /** Rows, width and k. */
    private static final int[][] SHAPES = {
        {1, 1, 1},
        {37, 256, 32},
        {21, 256, 8},
        {19, 64, 16},
        {23, 41, 5},
        {9, 384, 96},
        {11, 100, 100},
        {14, 258, 2},
        {6, 256, 132},
        {3, 1100, 20}
    };

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void topKKeepsSignsTiesAndFarColumns(String device) {
        assertKeeps(device, new float[] {3, -1, 3, 2}, 2, new float[] {3, 0, 3, 0});
        assertKeeps(device, new float[] {1, 1, 1, 1}, 2, new float[] {1, 1, 0, 0});
        assertKeeps(device, new float[] {-4, -1, -3, -2}, 2, new float[] {0, -1, 0, -2});
        assertKeeps(device, new float[] {Float.NEGATIVE_INFINITY, 1e-30f, 3e38f, 1e-31f}, 2, new float[] {
            0, 1e-30f, 3e38f, 0
        });
        float[] wide = new float[384];
        wide[300] = 7;
        assertKeeps(device, wide, 1, wide);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void everyVariantAgreesWithItsDefinition(String device) {
        Samples samples = new Samples(1);
        for (int[] shape : SHAPES) {
            int rows = shape[0];
            int width = shape[1];
            Pattern pattern = MaxkSamples.pattern(rows, width, shape[2], 2);
            SparseMatrix a = samples.sparse(
                    rows,
                    IntStream.range(0, rows)
                            .map(row -> row == 2 ? 600 : row % 11)
                            .toArray());
            Buffer x = samples.matrix(rows, width);
            Buffer values = samples.matrix(rows, shape[2]);
            for (Operation operation : List.of(
                    new TopK(
                            x,
                            Buffer.NO_FLOATS,
                            Buffer.NO_FLOATS,
                            MaxkSamples.toFill(rows, width, shape[2]),
                            Samples.out(values.length())),
                    new Expand(values, pattern, Samples.out(x.length())),
                    new Spgemm(a, values, pattern, Samples.out(x.length())),
                    new Sspmm(a, a.transpose(), x, pattern, Samples.out(values.length())))) {
                Checks.agree(device, Precision.FP32, operation);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aHubOfEqualTermsKeepsTheBound(String device) {
        int nodes = 30_000;
        int[] offsets =
                IntStream.rangeClosed(0, nodes).map(row -> row == 0 ? 0 : nodes).toArray();
        SparseMatrix star =
                SparseMatrix.of(nodes, offsets, IntStream.range(0, nodes).toArray());
        float[] tenths = new float[nodes * 8];
        Arrays.fill(tenths, 0.1f);
        Pattern pattern = MaxkSamples.pattern(nodes, 8, 8, 1);
        Checks.agree(
                device, Precision.FP32, new Spgemm(star, Buffer.constant(tenths), pattern, Samples.out(tenths.length)));
        Checks.agree(
                device,
                Precision.FP32,
                new Sspmm(star, star.transpose(), Buffer.constant(tenths), pattern, Samples.out(tenths.length)));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void rowsMayDifferAMillionfold(String device) {
        Samples samples = new Samples(3);
        SparseMatrix a =
                samples.sparse(40, IntStream.range(0, 40).map(row -> row % 4).toArray());
        float[] x = samples.uniform(40 * 32, -1, 1);
        for (int i = 0; i < x.length; i++) {
            x[i] *= i / 32 % 5 == 0 ? 1e6f : 1;
        }
        Checks.agree(
                device,
                Precision.FP32,
                new Spgemm(a, Buffer.constant(x), MaxkSamples.pattern(40, 64, 32, 1), Samples.out(40 * 64)));
        Checks.agree(
                device,
                Precision.FP32,
                new Sspmm(
                        a, a.transpose(), Buffer.constant(x), MaxkSamples.pattern(40, 32, 8, 1), Samples.out(40 * 8)));
    }

    @Property(tries = 60, seed = "1")
    void topKIsAStableSort(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] row = new float[1 + random.nextInt(400)];
        int levels = 1 + random.nextInt(1 << random.nextInt(12));
        for (int i = 0; i < row.length; i++) {
            row[i] = Math.scalb(random.nextInt(levels) - levels / 2, random.nextInt(3) * 40 - 40);
        }
        int k = 1 + random.nextInt(row.length);
        float[] expected = new float[row.length];
        IntStream.range(0, row.length)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -row[column]))
                .limit(k)
                .forEach(column -> expected[column] = row[column]);
        assertKeeps("cpu", row, k, expected);
        assertKeeps("emulator", row, k, expected);
    }

    @Test
    void aDeterministicEngineLeavesOutAtomics() {
        Samples samples = new Samples(1);
        Operation backward =
                MaxkSamples.everyOperation(samples, samples.sparse(2, 1, 2), 8).getLast();
        try (Device gpu = Device.open("emulator")) {
            assertEquals("atomic", Engine.on(gpu).planner().best(backward));
            assertEquals(
                    "gather", Engine.on(gpu).withDeterministic(true).planner().best(backward));
        }
    }

    private static void assertKeeps(String name, float[] row, int k, float[] expected) {
        Pattern pattern = MaxkSamples.toFill(1, row.length, k);
        Buffer values = Samples.out(k);
        Buffer dense = Samples.out(row.length);
        TopK top = new TopK(Buffer.constant(row), Buffer.NO_FLOATS, Buffer.NO_FLOATS, pattern, values);
        try (Device device = Device.open(name)) {
            Planner planner = Engine.on(device).planner();
            for (String variant : planner.variants(top)) {
                TaskGraph graph = new TaskGraph(
                        variant,
                        Stream.concat(
                                        planner.tasks(top, variant).stream(),
                                        planner.tasks(new Expand(values, pattern, dense)).stream())
                                .toList());
                try (Program program = device.compile(List.of(graph))) {
                    program.run(graph);
                    assertArrayEquals(expected, program.readFloats(dense), variant);
                }
            }
        }
    }
}
