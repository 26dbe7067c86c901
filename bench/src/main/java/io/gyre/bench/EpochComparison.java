package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.order.NodeOrder;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Planner;
import io.gyre.models.Activation;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Stepper;
import io.gyre.models.Trainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An epoch of 3-layer SAGE on a whole graph: forward, backward and update. The rows are ReLU and MaxK as the request and the
 * engine have them. Their peer is ReLU on the graph as loaded, at the device's default precision.
 */
final class EpochComparison implements Comparison {
    static final String NAME = "epoch";

    /** What a second epoch's loss may differ by. Adam's first step follows only the signs of gradients, so it spreads rounding. */
    private static final double TOLERANCE = 5e-3;

    private static final Set<String> CHECKED = Set.of("spmm", "topk", "spgemm", "sspmm");

    private final Engine engine;
    private final Request request;
    private final Jmh jmh;
    private final LatestGraph graphs = new LatestGraph();

    private record Timed(double micros, double error, double prepareMillis, long bytes) {}

    EpochComparison(Engine engine, Request request, Jmh jmh) {
        Comparison.requireDefaultKernels(engine, NAME);
        request.allow("--data", "--width", "--maxk", "--reorder");
        this.engine = engine;
        this.request = request;
        this.jmh = jmh;
    }

    @Override
    public List<String> inputs() {
        return request.graphsOr(List.of("arxiv", "reddit", "products"));
    }

    @Override
    public PeerFiles peerFiles(String input, Path folder) {
        return PeerFiles.ofGraph(input, graphs, folder);
    }

    @Override
    public List<Measurement> run(String input) {
        List<Activation> activations = Stream.concat(
                        Stream.of(Activation.relu()),
                        request.maxKOr(List.of(32), request.width()).stream().map(Activation::maxK))
                .toList();
        Dataset given = graphs.data(input);
        Engine usual = Engine.on(engine.device());
        Timed peer = time(input, usual, Activation.relu(), given);
        long start = System.nanoTime();
        Dataset data = !request.reorder()
                ? given
                : NodeOrder.forLocality(given.graph())
                        .map(order -> order.apply(given).withSplit(order.apply(given.splitOr(0))))
                        .orElse(given);
        double reorderMillis = (System.nanoTime() - start) / 1e6;
        List<Measurement> rows = new ArrayList<>();
        for (Activation activation : activations) {
            boolean isPeer = activation.equals(Activation.relu())
                    && !request.reorder()
                    && engine.precision() == usual.precision();
            Timed timed = isPeer ? peer : time(input, engine, activation, data);
            Map<String, Double> details = new TreeMap<>(Map.of("deviceBytes", (double) timed.bytes));
            if (request.reorder()) {
                details.put("reorderMillis", reorderMillis);
            }
            rows.add(new Measurement(
                    NAME,
                    input,
                    activation.name(),
                    engine.device().name(),
                    engine.device().card(),
                    timed.micros,
                    timed.error,
                    timed.prepareMillis,
                    "relu-as-loaded",
                    peer.micros,
                    OptionalDouble.empty(),
                    details));
        }
        return rows;
    }

    /** The loss after one update is held against that from the definitions of the sparse operations. */
    private Timed time(String input, Engine used, Activation activation, Dataset data) {
        Model model = Models.sage()
                .layers(3)
                .hidden(request.width())
                .activation(activation)
                .build();
        Set<String> operations = new TreeSet<>();
        Function<Engine, Stepper> start =
                on -> Trainer.on(on).learningRate(1e-3).reorder(false).stepper(model, data);
        double[] found = new double[3];
        double micros = jmh.time(input, activation.name(), used, 1, () -> {
            long began = System.nanoTime();
            Stepper stepper = start.apply(used.withLog(name -> operations.add(name.split(":", 2)[0])));
            found[0] = (System.nanoTime() - began) / 1e6;
            found[1] = secondLoss(stepper);
            found[2] = stepper.deviceBytes();
            return new Call.Work(stepper::epoch, stepper::close);
        });
        List<String> definitions = operations.stream()
                .filter(CHECKED::contains)
                .map(name -> name + ":" + Planner.DEFINITION)
                .toList();
        try (Stepper reference = start.apply(Engine.on(used.device()).withForced(definitions))) {
            double error =
                    Comparison.requireAgreement(input, Math.abs(found[1] / secondLoss(reference) - 1), TOLERANCE);
            return new Timed(micros, error, found[0], (long) found[2]);
        }
    }

    private static double secondLoss(Stepper stepper) {
        stepper.epoch();
        return stepper.epoch();
    }

    @Override
    public Optional<Point> place(Measurement measurement) {
        return Optional.empty();
    }
}
