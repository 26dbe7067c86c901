package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.models.BatchPass;
import io.gyre.models.Model;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.models.batches.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * A quantized forward pass over all batches of a graph, beside the same model in floats, launched the same way. The rows
 * are with the batches on the device, the same with the tiles of zeros stored too and with no tiles at all, and with each batch's transfers.
 */
final class EpochComparison implements Comparison {
    static final String NAME = "quantized-epoch";

    private final Engine engine;
    private final Request request;
    private final Jmh jmh;

    /** One model on one input, saved where JMH's forks find it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Subject(
            String input, Dataset data, List<Batch> batches, TrainedModel model, Path folder, float[] expected) {}

    private record Timed(double micros, double error, double prepareMillis) {}

    EpochComparison(Engine engine, Request request, Jmh jmh) {
        if (!engine.forced().isEmpty() || engine.portable() || request.packed()) {
            throw new InputException(NAME + " runs the default kernels (leave out --variant, --kernels and --packed)");
        }
        this.engine = engine;
        this.request = request;
        this.jmh = jmh;
    }

    @Override
    public List<String> inputs() {
        List<String> inputs = new ArrayList<>();
        for (String graph : request.graphsOr(List.of("arxiv"))) {
            for (String bits : request.bits().isEmpty() ? List.of("2") : request.bits()) {
                inputs.addAll(List.of("gcn:" + bits + ":" + graph, "gin:" + bits + ":" + graph));
            }
        }
        inputs.forEach(EpochCase::parse);
        return inputs;
    }

    @Override
    public List<Measurement> run(String input) {
        EpochCase wanted = EpochCase.parse(input);
        Dataset data = wanted.data();
        List<Batch> batches = EpochCase.batches(data);
        TrainedModel trained = Trainer.on(engine).epochs(1).fit(wanted.model(), data);
        int leastEdges = BatchPass.Options.streamed(engine, batches).leastEdges();
        BatchPass.Options resident = new BatchPass.Options(true, leastEdges);
        BatchPass.Options streamed = new BatchPass.Options(false, leastEdges);
        List<Subject> subjects = new ArrayList<>();
        try {
            subjects.add(subject(input, data, batches, trained));
            subjects.add(subject(input, data, batches, trained.quantize(engine, data, wanted.bits())));
            Subject floats = subjects.getFirst();
            Subject bits = subjects.getLast();
            Timed peer = time(floats, resident);
            List<Measurement> rows = new ArrayList<>(List.of(row("resident", bits, resident, peer)));
            if (leastEdges == 1) {
                rows.add(row("all-tiles", bits, new BatchPass.Options(true, 0), peer));
                rows.add(row("no-tiles", bits, new BatchPass.Options(true, Tiler.NO_TILES), peer));
            }
            rows.add(row("transfers", bits, streamed, time(floats, streamed)));
            return rows;
        } finally {
            subjects.forEach(EpochComparison::delete);
        }
    }

    @Override
    public Optional<Point> place(Measurement measurement) {
        EpochCase run = EpochCase.parse(measurement.input());
        String graph = Path.of(run.graph()).getFileName().toString();
        return Optional.of(new Point(
                "bits",
                "speedup, " + graph,
                run.kind() + " " + measurement.variant(),
                run.bits(),
                measurement.speedup()));
    }

    /** What is expected comes from the definitions, with no tiles. */
    private Subject subject(String input, Dataset data, List<Batch> batches, TrainedModel model) {
        List<String> definitions = model.model().isQuantized()
                ? List.of("bitgemm:definition", "bitspmm:definition")
                : List.of("dense:definition", "spmm:definition");
        try (BatchPass pass = model.pass(
                engine.withForced(definitions), data, batches, new BatchPass.Options(false, Tiler.NO_TILES))) {
            pass.run();
            Path folder = Files.createTempDirectory("gyre-bench");
            model.save(folder);
            return new Subject(input, data, batches, model, folder, pass.read());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Measurement row(String variant, Subject subject, BatchPass.Options options, Timed peer) {
        Timed timed = time(subject, options);
        double skipped = subject.batches.stream()
                .map(Batch::graph)
                .map(graph -> Tiler.tile(
                        graph.offsets(),
                        graph.sources(),
                        IntStream.range(0, graph.nodes()).map(_ -> 1).toArray(),
                        options.leastEdges()))
                .mapToDouble(BitAdjacency::skippedShare)
                .average()
                .orElseThrow();
        return new Measurement(
                NAME,
                subject.input,
                variant,
                engine.device().name(),
                engine.device().card(),
                timed.micros,
                timed.error,
                timed.prepareMillis,
                "float",
                peer.micros,
                OptionalDouble.empty(),
                OptionalDouble.of(skipped));
    }

    private Timed time(Subject subject, BatchPass.Options options) {
        long start = System.nanoTime();
        double prepareMillis;
        double error;
        try (BatchPass pass = subject.model.pass(engine, subject.data, subject.batches, options)) {
            prepareMillis = (System.nanoTime() - start) / 1e6;
            pass.run();
            error = check(subject, pass.read());
        }
        Map<String, String> parameters = Map.of(
                "input",
                subject.input,
                "model",
                subject.folder.toString(),
                "device",
                engine.device().name(),
                "precision",
                engine.precision().name(),
                "resident",
                Boolean.toString(options.resident()),
                "leastEdges",
                Integer.toString(options.leastEdges()));
        return new Timed(jmh.time(EpochBenchmark.class, parameters, 1, engine.device()), error, prepareMillis);
    }

    /** Integers must give the same bits. Floats may be off by the precision's share of the largest logit, for each product. */
    private double check(Subject subject, float[] actual) {
        double distance = 0;
        double largest = Double.MIN_NORMAL;
        for (int i = 0; i < actual.length; i++) {
            distance = Math.max(distance, Math.abs(actual[i] - subject.expected[i]));
            largest = Math.max(largest, Math.abs(subject.expected[i]));
        }
        Model model = subject.model.model();
        double limit = model.isQuantized()
                ? 0
                : 2 * model.layers() * engine.precision().tolerance();
        if (!(distance / largest <= limit)) {
            throw new IllegalStateException(
                    subject.input + " does not agree with the definitions: its error is " + distance / largest);
        }
        return distance / largest;
    }

    private static void delete(Subject subject) {
        try {
            for (Path file : TrainedModel.files(subject.folder)) {
                Files.delete(file);
            }
            Files.delete(subject.folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
