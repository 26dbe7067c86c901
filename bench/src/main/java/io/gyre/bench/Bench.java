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
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Checks every variant of a suite's operation against its definition, and times it with JMH beside the peer. On a GPU
 * the peer is the fastest algorithm of NVIDIA's library, which is checked likewise. Where there is none, it is the definition.
 */
public final class Bench {
    private record Contender(String name, Device device, List<Task> tasks, double roughMicros) {
        Contender(String name, Device device, List<Task> tasks) {
            this(name, device, tasks, Replay.roughMicros(device, tasks));
        }
    }

    private record Prepared(String name, List<Task> tasks, double millis) {}

    private record Timed(String name, double micros) {}

    private final String name;
    private final Suite suite;
    private final Engine engine;
    private final int width;
    private final Jmh jmh = new Jmh();

    /**
     * Prepares to run a suite.
     *
     * @param suite the name of an operation, such as {@code spmm} or {@code dense}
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
        return suite.inputs(shapes.isEmpty() && data.isEmpty() ? suite.defaultShapes() : shapes, data);
    }

    /** A measurement for each variant that the engine forces, or else for each that the device can run. */
    public List<Measurement> run(String input) {
        Device device = engine.device();
        Operation operation = suite.operation(input, width);
        Planner planner = engine.planner();
        List<Prepared> variants = prepare(operation, planner);
        VariantCheck check = new VariantCheck(operation, device);
        List<Double> errors = variants.stream()
                .map(variant -> check.verify(variant.name, device, engine.precision(), variant.tasks))
                .toList();
        Timed peer = peer(input, operation, check);
        List<Measurement> measurements = new ArrayList<>();
        for (int i = 0; i < variants.size(); i++) {
            Prepared variant = variants.get(i);
            if (!variant.name.equals(peer.name) || !engine.forced().isEmpty() || variants.size() == 1) {
                double micros = variant.name.equals(peer.name)
                        ? peer.micros
                        : time(input, new Contender(variant.name, device, variant.tasks)).micros;
                OptionalDouble tops = suite.arithmetic(operation).stream()
                        .map(count -> count / micros / 1e6)
                        .findAny();
                measurements.add(new Measurement(
                        name,
                        input,
                        variant.name,
                        device.name(),
                        device.card(),
                        micros,
                        errors.get(i),
                        variant.millis,
                        peer.name,
                        peer.micros,
                        tops));
            }
        }
        return measurements;
    }

    private List<Prepared> prepare(Operation operation, Planner planner) {
        List<String> names = !engine.forced().isEmpty()
                ? planner.forced(operation)
                : engine.portable() ? List.of(Planner.DEFINITION) : planner.variants(operation);
        List<Prepared> prepared = new ArrayList<>();
        for (String variant : names) {
            long start = System.nanoTime();
            List<Task> tasks = planner.tasks(operation, variant);
            prepared.add(new Prepared(variant, tasks, (System.nanoTime() - start) / 1e6));
        }
        planner.requireForcedWereUsed();
        return prepared;
    }

    /** NVIDIA's libraries run on the {@code cuda} device, which is the same card as {@code tornado}. */
    private Timed peer(String input, Operation operation, VariantCheck check) {
        if (engine.device().computeCapability() > 0) {
            try (Device cuda = Device.open("cuda")) {
                Optional<Contender> fastest = suite
                        .peers(
                                operation,
                                Engine.on(cuda)
                                        .withPrecision(engine.precision())
                                        .planner())
                        .entrySet()
                        .stream()
                        .map(entry -> new Contender(entry.getKey(), cuda, entry.getValue()))
                        .min(Comparator.comparingDouble(Contender::roughMicros));
                if (fastest.isPresent()) {
                    check.verify(fastest.get().name, cuda, engine.precision(), fastest.get().tasks);
                    return time(input, fastest.get());
                }
            }
        }
        return time(input, new Contender(Planner.DEFINITION, engine.device(), List.of(operation.definition())));
    }

    /** Writes JMH's own JSON for all that was run. */
    public void write(Path file) {
        jmh.write(file);
    }

    private Timed time(String input, Contender contender) {
        double micros = jmh.time(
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
        return new Timed(contender.name, micros);
    }
}
