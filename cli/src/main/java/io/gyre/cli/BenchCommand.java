package io.gyre.cli;

import io.gyre.bench.Bench;
import io.gyre.bench.Measurement;
import io.gyre.bench.Request;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Check an operation's variants, and time them with JMH beside NVIDIA's library.")
final class BenchCommand implements Runnable {
    @Parameters(
            paramLabel = "SUITE",
            description =
                    "spmm or maxk, beside cuSPARSE; dense, bitgemm, adjacency-size or zero-tiles, beside cuBLAS; quantized-epoch, beside floats; epoch, sampling, block or sampled-epoch; or any other operation, such as topk.")
    String suite;

    @Option(
            names = "--shape",
            split = ",",
            paramLabel = "S",
            description =
                    "For the suites on graphs: small, arxiv, reddit or products. For products: MxNxK, and for dense :tn or :nt after it to transpose. Otherwise: ROWSxCOLUMNS.")
    List<String> shapes = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "D",
            description =
                    "For the suites on graphs: one of your own; for spmm and maxk also a folder of .indptr graphs. May be repeated.")
    List<String> data = new ArrayList<>();

    @Option(
            names = "--width",
            split = ",",
            paramLabel = "N",
            description =
                    "For spmm, maxk and epoch: the columns to aggregate (default: 256). For sampled-epoch: the hidden widths (default: 64).")
    List<Integer> widths = new ArrayList<>();

    @Option(
            names = "--bits",
            split = ",",
            paramLabel = "B",
            description = "Widths. For bit products, B is 1 bit times B bits, and SxT is S times T.")
    List<String> bits = new ArrayList<>();

    @Option(
            names = "--packed",
            description = "For bit products: requantize and pack the output, in place of 32-bit sums.")
    boolean packed;

    @Option(
            names = "--maxk",
            split = ",",
            paramLabel = "K",
            description = "For maxk, topk and epoch: the values kept of a row (default: 2 to 128 for maxk, else 32).")
    List<Integer> maxK = new ArrayList<>();

    @Option(names = "--edge-values", description = "For spmm and maxk: give the edges random weights.")
    boolean edgeValues;

    @Option(
            names = "--reorder",
            description = "For spmm, maxk and epoch: renumber the nodes first, as a long job does.")
    boolean reorder;

    @Option(names = "--directed", description = "For spmm: add no reverse edges.")
    boolean directed;

    @Option(
            names = "--dump",
            paramLabel = "DIR",
            description = "For epoch and quantized-epoch: also write the graphs there, for the scripts in bench/.")
    Optional<Path> dump;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to keep JMH's JSON, beside which a plot goes (default: a new file in runs/).")
    @Nullable
    Path out;

    @Mixin
    BatchAxes batchAxes;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        String now = LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
        Path file = out != null ? out : Path.of("runs", "bench-" + now + ".json");
        Outputs.checkFile(file, data.stream().map(Path::of));
        engineOptions.use(console, engine -> {
            Bench bench = new Bench(
                    suite,
                    engine,
                    new Request(
                            shapes,
                            data,
                            bits,
                            packed,
                            widths,
                            maxK,
                            edgeValues,
                            reorder,
                            directed,
                            batchAxes.batches()));
            List<String> inputs = bench.inputs();
            dump.ifPresent(bench::dumpTo);
            console.text(suite + " on device " + EngineOptions.describe(engine.identity()));
            for (String input : inputs) {
                console.busy(input, () -> bench.run(input)).forEach(this::print);
                bench.write(file);
            }
            bench.meanSpeedups()
                    .forEach((line, mean) -> console.text(Console.format("%s: geometric mean %.2fx", line, mean)));
            console.note("JMH's results are in " + file + ".");
            bench.plot().ifPresent(plot -> console.plot(plot, Path.of(file + ".png")));
        });
    }

    private void print(Measurement row) {
        console.result(
                Console.format(
                        "%-28s %-12s %,12.2f us  %5.2fx %s (%,.2f us)  error %.1e  prepared in %.0f ms%s",
                        row.input(),
                        row.variant(),
                        row.micros(),
                        row.speedup(),
                        row.peer(),
                        row.peerMicros(),
                        row.error(),
                        row.prepareMillis(),
                        row.details().entrySet().stream()
                                .map(detail -> Console.format("  %s %,.2f", detail.getKey(), detail.getValue()))
                                .collect(Collectors.joining())),
                json -> {
                    json.put("suite", row.suite())
                            .put("case", row.input())
                            .put("variant", row.variant())
                            .put("device", row.device())
                            .put("card", row.card())
                            .put("micros", row.micros())
                            .put("error", row.error())
                            .put("prepareMillis", row.prepareMillis())
                            .put("peer", row.peer())
                            .put("peerMicros", row.peerMicros());
                    row.tops().ifPresent(tops -> json.put("tops", tops));
                    row.details().forEach(json::put);
                });
    }
}
