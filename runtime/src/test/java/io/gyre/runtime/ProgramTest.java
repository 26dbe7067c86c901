package io.gyre.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer.Element;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProgramTest {
    static void add(int first, int count, int[] from, int[] to, int amount) {
        for (int t = 0; t < count; t++) {
            to[first + t] = from[first + t] + amount;
        }
    }

    static void builds(int[] values) {
        values[0] = new StringBuilder("x").length();
    }

    private static Task adding(Buffer from, Buffer to, int amount) {
        return Task.loop(ProgramTest.class, "add", to.length(), from, to, amount);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void graphsShareStateAcrossRunsAndTransfers(String name) {
        int length = 2_500_009;
        Buffer start = Buffer.constant(IntStream.range(0, length).toArray());
        Buffer state = Buffer.state(Element.INT, length);
        Buffer between = Buffer.scratch(Element.INT, length);
        TaskGraph reset = new TaskGraph("reset", List.of(adding(start, state, 0)));
        TaskGraph step = new TaskGraph("step", List.of(adding(state, between, 1), adding(between, state, 10)));
        TaskGraph empty = new TaskGraph("empty", List.of());
        try (Device device = Device.open(name);
                Program program = device.compile(List.of(reset, step, empty))) {
            assertArrayEquals(new int[length], program.readInts(state));
            List.of(reset, step, empty, step).forEach(program::run);
            assertArrayEquals(IntStream.range(22, length + 22).toArray(), program.readInts(state));
            program.write(state, IntStream.range(-length, 0).toArray());
            program.run(step);
            assertArrayEquals(IntStream.range(11 - length, 11).toArray(), program.readInts(state));
            assertThrows(IllegalArgumentException.class, () -> program.readInts(between));
            assertThrows(IllegalArgumentException.class, () -> program.write(state, new int[1]));
        }
    }

    /** Neither is waited for, so a copy that came early or late would show. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aCopyKeepsItsPlaceInBothPrograms(String name) {
        int length = 2_500_009;
        Buffer own = Buffer.state(Element.INT, length);
        Buffer received = Buffer.state(Element.INT, length);
        Buffer between = Buffer.scratch(Element.INT, length);
        TaskGraph step = new TaskGraph("step", List.of(adding(received, between, 1), adding(between, own, 1)));
        try (Device device = Device.open(name);
                Program first = device.compile(List.of(step));
                Program second = device.sibling(1).compile(List.of(step))) {
            for (int round = 0; round < 3; round++) {
                first.run(step);
                second.copy(received, first, own);
                second.run(step);
                first.copy(received, second, own);
            }
            assertArrayEquals(
                    new int[] {12},
                    IntStream.of(first.readInts(received)).distinct().toArray());
            assertThrows(IllegalArgumentException.class, () -> first.copy(own, second, between));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void refusesAJobThatCannotFitBeforeItStarts(String name) {
        List<Task.Loop> tasks = IntStream.range(0, 400)
                .mapToObj(_ -> Buffer.state(Element.INT, 2_000_000_000))
                .map(huge -> Task.loop(ProgramTest.class, "increment", 1, huge))
                .toList();
        try (Device device = Device.open(name)) {
            String message = assertThrows(
                            RefusedException.class, () -> device.compile(List.of(new TaskGraph("huge", tasks))))
                    .getMessage();
            assertTrue(message.startsWith("the job needs 3200."), message);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aKernelThatCannotBeCompiledIsAnErrorThatNamesIt(String name) {
        TaskGraph graph = new TaskGraph(
                "bad", List.of(Task.warps(ProgramTest.class, "builds", 1, 32, Buffer.state(Element.INT, 1))));
        try (Device device = Device.open(name)) {
            String message = assertThrows(RuntimeException.class, () -> device.compile(List.of(graph)))
                    .getMessage();
            assertTrue(message.contains("ProgramTest.builds"), message);
        }
    }

    /** The third task depends on nothing before it, but must not overtake the second. And no graph is too long. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aBufferIsNotOverwrittenBeforeItIsRead(String name) {
        Buffer ones = Buffer.constant(new int[] {1});
        Buffer old = Buffer.state(new int[] {5});
        Buffer read = Buffer.state(Element.INT, 1);
        Buffer between = Buffer.scratch(Element.INT, 1);
        List<Task> tasks = new ArrayList<>(List.of(
                adding(ones, between, 1),
                Task.loop(ProgramTest.class, "sum", 1, between, old, read),
                adding(ones, old, 100)));
        tasks.addAll(Collections.nCopies(130, Task.loop(ProgramTest.class, "increment", 1, read)));
        TaskGraph graph = new TaskGraph("order", tasks);
        try (Device device = Device.open(name);
                Program program = device.compile(List.of(graph))) {
            program.run(graph);
            assertArrayEquals(new int[] {2 + 5 + 130}, program.readInts(read));
            assertArrayEquals(new int[] {101}, program.readInts(old));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aGraphMayFirstRunAfterThousandsOfOtherRuns(String name) {
        Buffer runs = Buffer.state(Element.INT, 1);
        Buffer copy = Buffer.state(Element.INT, 1);
        TaskGraph often = new TaskGraph("often", List.of(Task.loop(ProgramTest.class, "increment", 1, runs)));
        TaskGraph late = new TaskGraph("late", List.of(adding(runs, copy, 0)));
        try (Device device = Device.open(name);
                Program program = device.compile(List.of(often, late))) {
            Collections.nCopies(5000, often).forEach(program::run);
            program.run(late);
            assertArrayEquals(new int[] {5000}, program.readInts(copy));
        }
    }

    /** As many as TornadoVM takes. Their lengths would not fit into the name of one of its kernels. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aProgramMayHaveHundredsOfBuffers(String name) {
        List<Buffer> chain = Stream.generate(() -> Buffer.state(Element.INT, 10_000))
                .limit(250)
                .toList();
        TaskGraph graph = new TaskGraph(
                "chain",
                IntStream.range(1, chain.size())
                        .mapToObj(link -> adding(chain.get(link - 1), chain.get(link), 1))
                        .toList());
        try (Device device = Device.open(name);
                Program program = device.compile(List.of(graph))) {
            program.run(graph);
            assertArrayEquals(IntStream.generate(() -> 249).limit(10_000).toArray(), program.readInts(chain.getLast()));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void joinedKernelsSeeWhatTheirBlockWrote(String name) {
        Buffer start = Buffer.constant(IntStream.range(0, 128).toArray());
        Buffer between = Buffer.scratch(Element.INT, 128);
        Buffer end = Buffer.state(Element.INT, 128);
        List<Kernel> kernels = List.of(
                Kernel.of(ProgramTest.class, "rotate", 0, start, between, 33),
                Kernel.of(ProgramTest.class, "rotate", 0, between, end, 7));
        TaskGraph graph = new TaskGraph("joined", List.of(new Task.Warps(kernels, 2, 64)));
        try (Device device = Device.open(name)) {
            assumeTrue(device.features().contains(Device.Feature.WARP_KERNELS));
            try (Program program = device.compile(List.of(graph))) {
                program.run(graph);
                assertArrayEquals(
                        IntStream.range(0, 128)
                                .map(i -> i / 64 * 64 + (i + 40) % 64)
                                .toArray(),
                        program.readInts(end));
            }
        }
    }

    static void rotate(int[] from, int[] to, int by) {
        to[64 * Grid.block() + Grid.thread()] = from[64 * Grid.block() + (Grid.thread() + by) % 64];
    }

    static void increment(int first, int count, int[] values) {
        for (int t = 0; t < count; t++) {
            values[first + t]++;
        }
    }

    static void sum(int first, int count, int[] a, int[] b, int[] to) {
        for (int t = 0; t < count; t++) {
            to[first + t] = a[first + t] + b[first + t];
        }
    }

    @Test
    void refusesTooManyElementsWithoutAllocating() {
        String message = assertThrows(RefusedException.class, () -> Buffer.scratch(Element.FLOAT, 8_400_000L * 256))
                .getMessage();
        assertTrue(message.contains("2,150,400,000"), message);
    }

    @Test
    void checksArgumentsWhenATaskIsMade() {
        Buffer floats = Buffer.state(Element.FLOAT, 1);
        assertEquals(
                "ProgramTest.add takes int[] as argument 0, not float[]",
                assertThrows(IllegalArgumentException.class, () -> adding(floats, floats, 1))
                        .getMessage());
    }

    @Test
    void anUnknownDeviceListsTheKnownOnes() {
        assertTrue(assertThrows(RefusedException.class, () -> Device.open("tpu"))
                .getMessage()
                .contains("cuda, cpu"));
    }
}
