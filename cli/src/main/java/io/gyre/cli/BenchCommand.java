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
                    "spmm, beside cuSPARSE; dense, bitgemm, adjacency-size or zero-tiles, beside cuBLAS; quantized-epoch, beside floats; or any other operation.")
    String suite;

    @Option(
            names = "--shape",
            split = ",",
            paramLabel = "S",
            description =
                    "For spmm and quantized-epoch: small, arxiv, reddit or products. For products: MxNxK, and for dense :tn or :nt after it to transpose. Otherwise: ROWSxCOLUMNS.")
    List<String> shapes = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "D",
            description = "For spmm and quantized-epoch: a graph of your own. May be repeated.")
    List<String> data = new ArrayList<>();

    @Option(names = "--width", paramLabel = "N", description = "For spmm: the columns to aggregate (default: 256).")
    int width = 256;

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
            names = "--out",
            paramLabel = "FILE",
            description = "Where to keep JMH's JSON, beside which a plot goes (default: a new file in runs/).")
    @Nullable
    Path out;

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
            Bench bench = new Bench(suite, engine, new Request(shapes, data, bits, packed, width));
            List<String> inputs = bench.inputs();
            console.text(suite + " on device " + EngineOptions.describe(engine));
            for (String input : inputs) {
                console.busy(input, () -> bench.run(input)).forEach(this::print);
                bench.write(file);
            }
            bench.meanSpeedups()
                    .forEach((line, mean) -> console.text(Console.format("%s: geometric mean %.2fx", line, mean)));
            console.note("JMH's results are in " + file + ".");
            Path png = Path.of(file + ".png");
            bench.plot()
                    .ifPresent(plot -> console.note(
                            plot.write(png)
                                    ? "The plot is in " + png + "."
                                    : "There is no plot: this host cannot draw text (install fontconfig and a font)."));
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
                        row.skippedTiles().isPresent()
                                ? Console.format(
                                        "  %.0f%% of tiles skipped",
                                        100 * row.skippedTiles().getAsDouble())
                                : ""),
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
                    row.skippedTiles().ifPresent(share -> json.put("skippedTiles", share));
                });
    }
}
