package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.VariantCheck;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Checks every variant of a suite's operation against its definition, and times it with JMH beside the peer. On a GPU
 * the peer is the fastest algorithm of NVIDIA's library, which is checked likewise. On the CPU it is the definition.
 */
public final class Bench {
    private record Contender(String name, Device device, List<Task> tasks, double roughMicros) {
        Contender(String name, Device device, List<Task> tasks) {
            this(name, device, tasks, Replay.roughMicros(device, tasks));
        }
    }

    private final String name;
    private final Suite suite;
    private final Engine engine;
    private final int width;
    private final Jmh jmh = new Jmh();

    /**
     * Prepares to run a suite.
     *
     * @param suite {@code spmm} or {@code dense}
     * @param width the number of columns that are aggregated
     */
    public Bench(String suite, Engine engine, int width) {
        if (width < 1) {
            throw new InputException("--width is " + width + " (use 1 or more)");
        }
        this.name = suite;
        this.suite = Suite.named(suite);
        this.engine = engine;
        this.width = width;
    }

    /** The inputs that these shapes and data sets stand for, or the suite's own if there are none. */
    public List<String> inputs(List<String> shapes, List<String> data) {
        return suite.inputs(shapes, data);
    }

    /** A measurement for each variant that the device can run. */
    public List<Measurement> run(String input) {
        Device device = engine.device();
        Operation operation = suite.operation(input, width);
        Planner planner = engine.planner();
        Map<String, List<Task>> peers = device.features().contains(Device.Feature.CUDA_LIBRARIES)
                ? suite.peers(operation, planner)
                : Map.of(Planner.DEFINITION, List.of(operation.definition()));
        VariantCheck check = new VariantCheck(operation, device);
        Contender peer = peers.entrySet().stream()
                .map(entry -> new Contender(entry.getKey(), device, entry.getValue()))
                .min(Comparator.comparingDouble(Contender::roughMicros))
                .orElseThrow();
        check.verify(peer.name, peer.device, engine.precision(), peer.tasks);
        double peerMicros = time(input, peer);
        List<Measurement> measurements = new ArrayList<>();
        for (String variant : planner.variants(operation)) {
            if (variant.equals(Planner.DEFINITION) || peers.containsKey(variant)) {
                continue;
            }
            long start = System.nanoTime();
            List<Task> tasks = planner.tasks(operation, variant);
            double prepareMillis = (System.nanoTime() - start) / 1e6;
            double error = check.verify(variant, device, engine.precision(), tasks);
            double micros = time(input, new Contender(variant, device, tasks));
            OptionalDouble tops = suite.arithmetic(operation).stream()
                    .map(count -> count / micros / 1e6)
                    .findAny();
            measurements.add(new Measurement(
                    name,
                    input,
                    variant,
                    device.name(),
                    device.card(),
                    micros,
                    error,
                    prepareMillis,
                    peer.name,
                    peerMicros,
                    tops));
        }
        return measurements;
    }

    /** Writes JMH's own JSON for all that was run. */
    public void write(Path file) {
        jmh.write(file);
    }

    private double time(String input, Contender contender) {
        return jmh.time(
                Map.of(
                        "suite",
                        name,
                        "input",
                        input,
                        "width",
                        Integer.toString(width),
                        "device",
                        contender.device.name(),
                        "precision",
                        engine.precision().name(),
                        "variant",
                        contender.name),
                Replay.repeatsFor(contender.roughMicros));
    }
}
