package io.gyre.bench;

import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.Collections;
import java.util.List;

/** Some tasks, repeated in one graph so that the cost of starting and awaiting it is spread over them. */
final class Replay implements AutoCloseable {
    private static final double WANTED_MICROS = 5000;
    private static final int MOST_REPEATS = 200;

    private final TaskGraph graph;
    private final Program program;

    /** @param before what runs once, first */
    Replay(Device device, List<Task> before, List<Task> tasks, int repeats) {
        TaskGraph once = new TaskGraph("before", before);
        graph = new TaskGraph(
                "bench",
                Collections.nCopies(repeats, tasks).stream()
                        .flatMap(List::stream)
                        .toList());
        program = device.compile(List.of(once, graph));
        program.run(once);
    }

    /** A rough time for the tasks. It only sizes and picks what JMH then times. */
    static double roughMicros(Device device, List<Task> tasks) {
        double once = roughMicros(device, tasks, 1);
        // Starting a graph takes far longer than the differences between the algorithms of a small product.
        return once < 100 && tasks.getFirst() instanceof Task.Library ? roughMicros(device, tasks, MOST_REPEATS) : once;
    }

    /** The better of two runs after a first. */
    private static double roughMicros(Device device, List<Task> tasks, int repeats) {
        try (Replay replay = new Replay(device, List.of(), tasks, repeats)) {
            replay.run();
            double first = replay.micros();
            return Math.min(first, replay.micros()) / repeats;
        }
    }

    static int repeatsFor(double micros) {
        return micros < 500 ? MOST_REPEATS : (int) Math.ceil(WANTED_MICROS / micros);
    }

    void run() {
        program.run(graph);
        program.await();
    }

    private double micros() {
        long start = System.nanoTime();
        run();
        return (System.nanoTime() - start) / 1e3;
    }

    @Override
    public void close() {
        program.close();
    }
}
