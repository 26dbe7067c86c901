package io.gyre.kernels;

import static io.gyre.runtime.Buffer.NO_FLOATS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.pointwise.Dropout;
import io.gyre.kernels.pointwise.Gate;
import io.gyre.kernels.pointwise.GatedSum;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.kernels.pointwise.Product;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Matrices that lie in 16 bits between the operations of a graph. */
class StorageTest {
    private static final int ROWS = 67;

    /** Operations as one, whose result is that of the last. */
    private record Chain(List<Operation> steps) implements Operation.Fused {

        @Override
        public List<Task.Loop> definitions() {
            return steps.stream().flatMap(step -> step.definitions().stream()).toList();
        }

        @Override
        public List<Output> outputs() {
            return steps.getLast().outputs();
        }

        @Override
        public boolean sumsProducts() {
            return true;
        }

        @Override
        public double tolerance(Precision precision) {
            return precision.tolerance();
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void everyReaderTakesWhatEveryWriterLeaves(String name) {
        assumeFalse(name.equals("cpu"));
        Samples samples = new Samples(1);
        try (Device device = Device.open(name);
                Device cpu = Device.open("cpu")) {
            float[] sizes = {1e-20f, 1, 1e20f};
            for (int i = 0; i < sizes.length; i++) {
                int width = 8 + 32 * i;
                Buffer h = scratch(ROWS * width);
                Buffer x = Buffer.constant(samples.uniform(h.length(), -sizes[i], sizes[i]));
                Buffer gate = samples.matrix(ROWS, width);
                Dropout dropout = new Dropout(0.3f, 1, Buffer.constant(new int[] {5, 7}));
                Operation writer = List.<Operation>of(
                                new Pointwise(x, x, NO_FLOATS, true, dropout, ROWS, width, h),
                                new Gate(x, gate, 2, ROWS, width, h),
                                new GatedSum(x, x, gate, 2, ROWS, width, h))
                        .get(i);
                for (Operation reader : readers(samples, h, width)) {
                    Chain chain = new Chain(List.of(writer, reader));
                    VariantCheck check = new VariantCheck(chain, cpu);
                    for (String variant : half(device).planner().variants(reader)) {
                        if (List.of("warp", "half", "tensor-core", "cublas").contains(variant)) {
                            List<Task> tasks = half(device)
                                    .withForced(List.of(reader.name() + ":" + variant))
                                    .planner()
                                    .tasks(chain.steps);
                            assertFalse(touch(tasks, h), reader.name());
                            check.verify(variant, device, Precision.HALF, tasks);
                        }
                    }
                }
            }
        }
    }

    private static List<Operation> readers(Samples samples, Buffer h, int width) {
        SparseMatrix sparse = samples.sparse(ROWS, 0, 5, 9).withScales(NO_FLOATS, samples.matrix(1, ROWS));
        SparseMatrix dense = samples.sparse(ROWS, 1800, 3, 0)
                .withDiagonal(samples.matrix(1, 3))
                .withScales(samples.matrix(1, 3), samples.matrix(1, ROWS));
        Buffer x = samples.matrix(ROWS, width);
        Buffer y = Samples.out(h.length());
        return List.of(
                new Spmm(sparse, h, width, Samples.out(3L * width)),
                new Spmm(dense, h, width, Samples.out(3L * width)),
                new Dense(h, false, samples.matrix(width, 7), false, ROWS, 7, width, Samples.out(ROWS * 7)),
                new Dense(h, true, samples.matrix(ROWS, 7), false, width, 7, ROWS, Samples.out(width * 7L)),
                new Dense(samples.matrix(ROWS, 7), true, h, false, 7, width, ROWS, Samples.out(width * 7L)),
                new Dense(samples.matrix(7, width), false, h, true, 7, ROWS, width, Samples.out(ROWS * 7)),
                new ColumnSum(h, ROWS, width, Samples.out(width)),
                new Gate(x, h, 2, ROWS, width, y),
                new Pointwise(h, h, NO_FLOATS, false, Dropout.NONE, ROWS, width, y));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aResultDoesNotDependOnTheRunsBefore(String name) {
        assumeFalse(name.equals("cpu"));
        int length = 8 * 1031;
        Buffer x = Samples.out(length);
        Buffer h = scratch(length);
        Buffer y = Samples.out(length);
        Samples samples = new Samples(2);
        float[] usual = samples.uniform(length, 0.5f, 1);
        IntStream.range(0, length).forEach(i -> usual[i] = Math.scalb(usual[i], -(i % 25)));
        try (Device device = Device.open(name)) {
            TaskGraph graph = new TaskGraph(
                    "copies", half(device).planner().tasks(List.of(Pointwise.copy(x, h), Pointwise.copy(h, y))));
            List<float[]> results = new ArrayList<>();
            try (Program program = device.compile(List.of(graph))) {
                for (float[] input :
                        List.of(usual, usual, samples.uniform(length, 1e37f, 3e38f), usual, new float[length], usual)) {
                    program.write(x, input);
                    program.run(graph);
                    results.add(program.readFloats(y));
                    IntStream.range(0, length)
                            .forEach(i -> assertEquals(input[i], results.getLast()[i], Math.scalb(input[i], -11)));
                }
            }
            IntStream.of(1, 3, 5).forEach(run -> assertArrayEquals(results.getFirst(), results.get(run)));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void oneReaderOfFloatsKeepsThemAndACopyDoesNotOutliveAWrite(String name) {
        assumeFalse(name.equals("cpu"));
        Samples samples = new Samples(3);
        Buffer h = scratch(ROWS * 8);
        Buffer y = Samples.out(3 * 8);
        Spmm spmm = new Spmm(samples.sparse(ROWS, 4, 0, 9), h, 8, y);
        Chain chain = new Chain(List.of(
                Pointwise.copy(samples.matrix(ROWS, 8), h),
                spmm,
                new Product(samples.matrix(ROWS, 8), samples.matrix(1, 8), true, ROWS, 8, h),
                spmm,
                spmm));
        try (Device device = Device.open(name);
                Device cpu = Device.open("cpu")) {
            List<Task> tasks =
                    half(device).withForced(List.of("spmm:half")).planner().tasks(chain.steps);
            assertTrue(touch(tasks, h));
            assertEquals(
                    1 + 2 + 2,
                    tasks.stream()
                            .filter(task -> task.name().startsWith("Elementwise"))
                            .count());
            new VariantCheck(chain, cpu).verify("half", device, Precision.HALF, tasks);
        }
    }

    private static Engine half(Device device) {
        return Engine.on(device).withPrecision(Precision.HALF);
    }

    private static Buffer scratch(int length) {
        return Buffer.scratch(Buffer.Element.FLOAT, length);
    }

    private static boolean touch(List<Task> tasks, Buffer buffer) {
        return tasks.stream().anyMatch(task -> task.buffers().contains(buffer));
    }
}
