package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.models.BatchPass;
import io.gyre.models.Model;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.models.batches.Batch;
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
final class PassComparison implements Comparison {
    static final String NAME = "quantized-epoch";

    private final Engine engine;
    private final Request request;
    private final Jmh jmh;
    private final LatestGraph graphs = new LatestGraph();

    /** One model on one input. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Subject(String input, Dataset data, List<Batch> batches, TrainedModel model, float[] expected) {}

    private record Timed(double micros, double error, double prepareMillis) {}

    PassComparison(Engine engine, Request request, Jmh jmh) {
        Comparison.requireDefaultKernels(engine, NAME);
        request.allow("--data", "--bits");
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
        inputs.forEach(PassCase::parse);
        return inputs;
    }

    @Override
    public PeerFiles peerFiles(String input, Path folder) {
        return PeerFiles.ofBatches(PassCase.parse(input).graph(), graphs, folder);
    }

    @Override
    public List<Measurement> run(String input) {
        PassCase wanted = PassCase.parse(input);
        Dataset data = graphs.data(wanted.graph());
        List<Batch> batches = graphs.batches(wanted.graph());
        TrainedModel trained = Trainer.on(engine).epochs(1).fit(wanted.model(), data);
        int leastEdges = BatchPass.Options.streamed(engine, batches).leastEdges();
        BatchPass.Options resident = new BatchPass.Options(true, leastEdges);
        BatchPass.Options streamed = new BatchPass.Options(false, leastEdges);
        Subject floats = subject(input, data, batches, trained);
        Subject bits = subject(input, data, batches, trained.quantize(engine, data, wanted.bits()));
        Timed peer = time("float", floats, resident);
        List<Measurement> rows = new ArrayList<>(List.of(row("resident", bits, resident, peer)));
        if (leastEdges == 1) {
            rows.add(row("all-tiles", bits, new BatchPass.Options(true, 0), peer));
            rows.add(row("no-tiles", bits, new BatchPass.Options(true, Tiler.NO_TILES), peer));
        }
        rows.add(row("transfers", bits, streamed, time("float-transfers", floats, streamed)));
        return rows;
    }

    @Override
    public Optional<Point> place(Measurement measurement) {
        PassCase run = PassCase.parse(measurement.input());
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
            return new Subject(input, data, batches, model, pass.read());
        }
    }

    private Measurement row(String variant, Subject subject, BatchPass.Options options, Timed peer) {
        Timed timed = time(variant, subject, options);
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
                Map.of("skippedTiles", skipped));
    }

    private Timed time(String variant, Subject subject, BatchPass.Options options) {
        double[] found = new double[2];
        double micros = jmh.time(subject.input, variant, engine, 1, () -> {
            long start = System.nanoTime();
            BatchPass pass = subject.model.pass(engine, subject.data, subject.batches, options);
            found[0] = (System.nanoTime() - start) / 1e6;
            pass.run();
            found[1] = check(subject, pass.read());
            return new Call.Work(pass::run, pass::close);
        });
        return new Timed(micros, found[1], found[0]);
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
        return Comparison.requireAgreement(subject.input, distance / largest, limit);
    }
}
