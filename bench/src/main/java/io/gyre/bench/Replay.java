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

    Replay(Device device, List<Task> tasks, int repeats) {
        graph = new TaskGraph(
                "bench",
                Collections.nCopies(repeats, tasks).stream()
                        .flatMap(List::stream)
                        .toList());
        program = device.compile(List.of(graph));
    }

    /** A rough time for the tasks: the better of two runs after a first. It only sizes and picks what JMH then times. */
    static double roughMicros(Device device, List<Task> tasks) {
        try (Replay replay = new Replay(device, tasks, 1)) {
            replay.run();
            return Math.min(replay.micros(), replay.micros());
        }
    }

    static int repeatsFor(double micros) {
        return micros < 100 ? MOST_REPEATS : (int) Math.ceil(WANTED_MICROS / micros);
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
