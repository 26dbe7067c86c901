package io.gyre.kernels;

import static io.gyre.kernels.Samples.out;
import static io.gyre.runtime.Buffer.NO_FLOATS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.kernels.pointwise.GatherRows;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpmmTest {
    private static final int[] WIDTHS = {1, 2, 3, 4, 7, 10, 16, 33, 41, 64, 100, 131, 150};

    @Property(tries = 50, seed = "1", shrinking = ShrinkingMode.OFF)
    void agreesForAnyWidthOperandsAndRowMagnitudes(@ForAll long seed) {
        Random random = new Random(seed);
        Samples samples = new Samples(seed);
        int rows = 1 + random.nextInt(40);
        int columns = rows + random.nextInt(5);
        int width = WIDTHS[random.nextInt(WIDTHS.length)];
        int hub = random.nextBoolean() ? 70 : 700;
        SparseMatrix a = samples.sparse(
                columns,
                random.ints(rows, 0, 12).map(draw -> draw == 11 ? hub : draw).toArray());
        a = a.withWeights(random.nextBoolean() ? samples.matrix(1, a.entries()) : NO_FLOATS)
                .withDiagonal(random.nextBoolean() ? samples.matrix(1, rows) : NO_FLOATS)
                .withScales(
                        random.nextBoolean() ? samples.matrix(1, rows) : NO_FLOATS,
                        random.nextBoolean() ? samples.matrix(1, columns) : NO_FLOATS);
        float[] x = samples.uniform((long) columns * width, -1, 1);
        for (int i = 0; i < x.length; i++) {
            x[i] *= i / width % 5 == 0 ? 1e6f : 1;
        }
        Spmm spmm = new Spmm(a, Buffer.constant(x), width, out((long) rows * width));
        TestDevices.all().forEach(device -> Checks.agree(device, Precision.FP32, spmm));
        try (Device cpu = Device.open("cpu")) {
            new VariantCheck(spmm, cpu)
                    .verify("scales apart", cpu, Precision.FP32, spmm.aroundEdgeSum(Spmm::definition));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 47, 96})
    void slicesFollowTheCacheLinesOfBuffersWithAHeader(int width) {
        Samples samples = new Samples(6);
        SparseMatrix a = samples.sparse(4, 0, 300, 3)
                .withDiagonal(samples.matrix(1, 3))
                .withScales(NO_FLOATS, samples.matrix(1, 4));
        Spmm spmm = new Spmm(a, samples.matrix(4, width), width, out(3L * width));
        try (Device gpu = Device.open("emulator")) {
            Device headed = (Device) Proxy.newProxyInstance(
                    Device.class.getClassLoader(),
                    new Class<?>[] {Device.class},
                    (_, method, arguments) ->
                            method.getName().equals("headerBytes") ? 16 : method.invoke(gpu, arguments));
            Checks.agree(headed, Precision.FP32, spmm);
            Checks.agree(headed, Precision.HALF, spmm);
        }
    }

    @Test
    void noWidthOnTheCpuTakesInTheNextRow() {
        Samples samples = new Samples(4);
        SparseMatrix a = samples.sparse(6, 0, 300, 3, 1, 9, 2).withDiagonal(samples.matrix(1, 6));
        for (int width = 1; width <= 65; width++) {
            Checks.agree("cpu", Precision.FP32, new Spmm(a, samples.matrix(6, width), width, out(6L * width)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7, 9, 17, 31})
    void noThreadOnTheCpuSpoilsARowOfAnotherOrOfAHub(int width) {
        Samples samples = new Samples(5);
        int rows = 10_000;
        SparseMatrix a = samples.sparse(
                rows,
                new Random(5)
                        .ints(rows, 0, 20)
                        .map(draw -> draw == 19 ? 300 : draw % 3)
                        .toArray());
        Checks.agree("cpu", Precision.FP32, new Spmm(a, samples.matrix(rows, width), width, out((long) rows * width)));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void rowsWithoutEdgesAreZero(String device) {
        Checks.agree(
                device,
                Precision.FP32,
                new Spmm(SparseMatrix.of(1, new int[2], new int[0]), Buffer.constant(new float[] {5}), 1, out(1)));
        SparseMatrix oneEdge = SparseMatrix.of(3, new int[] {0, 0, 1, 1}, new int[] {0});
        Checks.eachResult(
                device,
                new Spmm(oneEdge, Buffer.constant(new float[] {1, 2, 3}), 1, out(3)),
                runs -> assertArrayEquals(new float[] {0, 1, 0}, runs.getFirst()));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aHubGivesTheSameBitsOnEveryRun(String device) {
        float[] x = new float[10_000];
        for (int i = 0; i < x.length; i++) {
            x[i] = new float[] {1e8f, 1, -1e8f}[i % 3];
        }
        Checks.agree(device, Precision.FP32, star(x));
        Checks.eachResult(device, star(x), runs -> assertArrayEquals(runs.getFirst(), runs.getLast()));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aMillionEqualTermsDoNotDrift(String device) {
        float[] x = new float[1_000_000];
        Arrays.fill(x, 0.1f);
        Checks.agree(device, Precision.FP32, star(x));
    }

    private static Spmm star(float[] x) {
        SparseMatrix star = SparseMatrix.of(
                x.length, new int[] {0, x.length}, IntStream.range(0, x.length).toArray());
        return new Spmm(star, Buffer.constant(x), 1, out(1));
    }

    static void numberRows(int first, int count, float[] x, int width) {
        for (int t = 0; t < count; t++) {
            int row = (first + t) / width;
            x[first + t] = row;
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theLastRowOfAMatrixOverTwoGibibytesIsRight(String name) {
        int rows = 2_449_029;
        int width = 256;
        try (Device device = Device.open(name)) {
            assumeTrue(device.computeCapability() > 0, "byte offsets exist only on a GPU");
            Buffer x = Buffer.scratch(Buffer.Element.FLOAT, (long) rows * width);
            Buffer y = Buffer.scratch(Buffer.Element.FLOAT, (long) rows * width);
            Buffer last = out(width);
            SparseMatrix identity = SparseMatrix.of(
                    rows,
                    IntStream.rangeClosed(0, rows).toArray(),
                    IntStream.range(0, rows).toArray());
            List<Task> tasks = new ArrayList<>(List.of(Task.loop(SpmmTest.class, "numberRows", x.length(), x, width)));
            tasks.addAll(
                    Engine.on(device).withPrecision(Precision.FP32).planner().tasks(new Spmm(identity, x, width, y)));
            tasks.add(new GatherRows(y, Buffer.constant(new int[] {rows - 1}), width, last).definition());
            TaskGraph graph = new TaskGraph("large", tasks);
            try (Program program = device.compile(List.of(graph))) {
                program.run(graph);
                for (float value : program.readFloats(last)) {
                    assertEquals(rows - 1f, value);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void halfPrecisionNeitherOverflowsNorStalls(String device) {
        assumeTrue(!device.equals("cpu"));
        Samples samples = new Samples(1);
        for (float size : new float[] {1e-20f, 1, 1e20f}) {
            for (int width : new int[] {3, 41, 136}) {
                SparseMatrix a = samples.sparse(30, 0, 700, 3, 9)
                        .withDiagonal(samples.matrix(1, 4))
                        .withScales(samples.matrix(1, 4), samples.matrix(1, 30));
                Checks.agree(
                        device,
                        Precision.HALF,
                        new Spmm(
                                a,
                                Buffer.constant(samples.uniform(30L * width, -size, size)),
                                width,
                                Samples.out(4L * width)));
            }
        }
        float[] ones = new float[4096];
        Arrays.fill(ones, 1);
        Spmm star = new Spmm(
                SparseMatrix.of(
                        4096, new int[] {0, 4096}, IntStream.range(0, 4096).toArray()),
                Buffer.constant(ones),
                1,
                Samples.out(1));
        try (Device gpu = Device.open(device)) {
            TaskGraph graph = new TaskGraph(
                    "star",
                    Engine.on(gpu).withPrecision(Precision.HALF).planner().tasks(star, "half"));
            try (Program program = gpu.compile(List.of(graph))) {
                program.run(graph);
                assertArrayEquals(new float[] {4096}, program.readFloats(star.y()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void denseGraphsAreSwept(String device) {
        Samples samples = new Samples(2);
        SparseMatrix a = samples.sparse(
                70, IntStream.range(0, 70).map(row -> row % 7 * 50).toArray());
        Spmm spmm = new Spmm(a.withDiagonal(samples.matrix(1, 70)), samples.matrix(70, 41), 41, Samples.out(70 * 41));
        Checks.agree(device, device.equals("cpu") ? Precision.FP32 : Precision.HALF, spmm);
        Checks.agree(device, Precision.FP32, spmm);
    }
}
