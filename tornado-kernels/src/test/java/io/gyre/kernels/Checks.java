package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.List;
import java.util.function.Consumer;

/** Runs every variant that a device has for an operation, its definition included. */
public final class Checks {
    private Checks() {}

    /** Holds each against the definition as the CPU runs it. */
    public static void agree(String name, Precision precision, Operation operation) {
        try (Device device = Device.open(name)) {
            agree(device, precision, operation);
        }
    }

    static void agree(Device device, Precision precision, Operation operation) {
        try (Device cpu = Device.open("cpu")) {
            VariantCheck check = new VariantCheck(operation, cpu);
            Planner planner = Engine.on(device).withPrecision(precision).planner();
            for (String variant : planner.variants(operation)) {
                List<Task> tasks = planner.tasks(operation, variant);
                // The emulator runs any Java, so it would pass a kernel that no GPU can run.
                if (device.name().equals("emulator")) {
                    tasks.forEach(
                            task -> assertTrue(((Task.Lowerable) task).ptx().contains(".entry")));
                }
                double error = check.verify(variant, device, precision, tasks);
                assertTrue(error <= operation.tolerance(precision));
            }
        }
    }

    /** Hands over each one's first output, after a run and again after a second. */
    static void eachResult(String name, Operation operation, Consumer<List<float[]>> inspect) {
        try (Device device = Device.open(name)) {
            Planner planner = Engine.on(device).planner();
            for (String variant : planner.variants(operation)) {
                TaskGraph graph = new TaskGraph(variant, planner.tasks(operation, variant));
                try (Program program = device.compile(List.of(graph))) {
                    program.run(graph);
                    float[] first =
                            program.readFloats(operation.outputs().getFirst().buffer());
                    program.run(graph);
                    inspect.accept(List.of(
                            first,
                            program.readFloats(operation.outputs().getFirst().buffer())));
                }
            }
        }
    }
}
