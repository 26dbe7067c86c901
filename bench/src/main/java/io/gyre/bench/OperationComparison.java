package io.gyre.bench;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.VariantCheck;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Holds variants of a suite's operation against its definition, and times them beside the peer. On a GPU the peer is the
 * fastest algorithm of NVIDIA's library, which is checked likewise. Where there is none, it is the definition.
 */
final class OperationComparison implements Comparison {
    private record Contender(String name, Device device, List<Task> before, List<Task> tasks, double roughMicros) {
        Contender(String name, Device device, List<Task> tasks) {
            this(name, device, List.of(), tasks);
        }

        Contender(String name, Device device, List<Task> before, List<Task> tasks) {
            this(name, device, before, tasks, Replay.roughMicros(device, tasks));
        }
    }

    private record Prepared(String name, List<Task> tasks, double millis) {}

    private record Timed(String name, double micros) {}

    private final String name;
    private final Suite suite;
    private final Engine engine;
    private final Request request;
    private final Jmh jmh;
    private final Map<String, Optional<Timed>> vendors = new HashMap<>();

    OperationComparison(String name, Engine engine, Request request, Jmh jmh) {
        this.name = name;
        this.suite = Suite.named(name, request);
        this.engine = engine;
        this.request = request;
        this.jmh = jmh;
    }

    @Override
    public List<String> inputs() {
        return suite.inputs(request, engine.device().computeCapability() > 0);
    }

    /** A measurement for each variant that the engine forces, or else for each that the suite times. */
    @Override
    public List<Measurement> run(String input) {
        Device device = engine.device();
        Operation operation = suite.operation(input);
        Planner planner = engine.planner();
        List<Task> conversion = suite.conversion(operation, planner);
        List<Prepared> variants = prepare(operation, planner);
        VariantCheck check = new VariantCheck(operation, device);
        List<Double> errors = variants.stream()
                .map(variant -> check.verify(
                        variant.name,
                        device,
                        engine.precision(),
                        Stream.concat(conversion.stream(), variant.tasks.stream())
                                .toList()))
                .toList();
        Function<String, Optional<Timed>> vendor = wanted -> vendors.computeIfAbsent(
                wanted, _ -> vendor(wanted, () -> wanted.equals(input) ? operation : suite.operation(wanted), check));
        Timed peer = vendor.apply(suite.peerInput(input))
                .orElseGet(() ->
                        time(input, new Contender(Planner.DEFINITION, device, List.copyOf(operation.definitions()))));
        Map<String, Double> details =
                new TreeMap<>(suite.details(input, other -> vendor.apply(other).map(Timed::micros)));
        if (!conversion.isEmpty()) {
            details.put("conversionMicros", time(input, new Contender("conversion", device, conversion)).micros);
        }
        List<Measurement> measurements = new ArrayList<>();
        for (int i = 0; i < variants.size(); i++) {
            Prepared variant = variants.get(i);
            if (!variant.name.equals(peer.name) || !engine.forced().isEmpty() || variants.size() == 1) {
                double micros = variant.name.equals(peer.name)
                        ? peer.micros
                        : time(input, new Contender(variant.name, device, conversion, variant.tasks)).micros;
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
                        tops,
                        details));
            }
        }
        return measurements;
    }

    @Override
    public Optional<Point> place(Measurement measurement) {
        return suite.place(measurement);
    }

    private List<Prepared> prepare(Operation operation, Planner planner) {
        List<String> names = !engine.forced().isEmpty()
                ? planner.forced(operation)
                : engine.portable() || !suite.timesEveryVariant()
                        ? List.of(planner.best(operation))
                        : planner.variants(operation);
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
    private Optional<Timed> vendor(String input, Supplier<Operation> operation, VariantCheck ours) {
        if (engine.device().computeCapability() == 0) {
            return Optional.empty();
        }
        try (Device cuda = Device.open("cuda")) {
            Map<String, Peer> peers = suite.peers(
                    input,
                    operation.get(),
                    Engine.on(cuda).withPrecision(vendorPrecision()).planner());
            return peers.entrySet().stream()
                    .map(entry ->
                            new Contender(entry.getKey(), cuda, entry.getValue().tasks()))
                    .min(Comparator.comparingDouble(Contender::roughMicros))
                    .map(fastest -> {
                        Operation same =
                                Objects.requireNonNull(peers.get(fastest.name)).operation();
                        (ours.isOf(same) ? ours : new VariantCheck(same, cuda))
                                .verify(fastest.name, cuda, vendorPrecision(), fastest.tasks);
                        return time(input, fastest);
                    });
        }
    }

    /** The peers have no half precision here. */
    private Precision vendorPrecision() {
        return engine.precision() == Precision.HALF ? Precision.TF32 : engine.precision();
    }

    private Timed time(String input, Contender contender) {
        int repeats = Replay.repeatsFor(contender.roughMicros);
        return new Timed(
                contender.name,
                jmh.time(
                        input,
                        contender.name,
                        Engine.on(contender.device).withPrecision(engine.precision()),
                        repeats,
                        () -> {
                            Replay replay = new Replay(contender.device, contender.before, contender.tasks, repeats);
                            return new Call.Work(replay::run, replay::close);
                        }));
    }
}
