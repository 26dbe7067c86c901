package io.gyre.cli;

import io.gyre.bench.Bench;
import io.gyre.bench.Measurement;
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
            description = "spmm, beside cuSPARSE; dense, beside cuBLAS; or any other operation.")
    String suite;

    @Option(
            names = "--shape",
            split = ",",
            paramLabel = "S",
            description =
                    "For spmm: small, arxiv, reddit or products. For dense: MxNxK, with :tn or :nt to transpose. Otherwise: ROWSxCOLUMNS.")
    List<String> shapes = new ArrayList<>();

    @Option(names = "--data", paramLabel = "D", description = "For spmm: a graph of your own. May be repeated.")
    List<String> data = new ArrayList<>();

    @Option(names = "--width", paramLabel = "N", description = "For spmm: the columns to aggregate (default: 256).")
    int width = 256;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to keep JMH's JSON (default: a new file in runs/).")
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
            Bench bench = new Bench(suite, engine, width);
            List<String> inputs = bench.inputs(shapes, data);
            console.text(suite + " on device " + EngineOptions.describe(engine));
            for (String input : inputs) {
                console.busy(input, () -> bench.run(input)).forEach(this::print);
                bench.write(file);
            }
            console.note("JMH's results are in " + file + ".");
        });
    }

    private void print(Measurement row) {
        console.result(
                Console.format(
                        "%-20s %-12s %,12.1f us  %5.2fx %s (%,.1f us)  error %.1e  prepared in %.0f ms",
                        row.input(),
                        row.variant(),
                        row.micros(),
                        row.speedup(),
                        row.peer(),
                        row.peerMicros(),
                        row.error(),
                        row.prepareMillis()),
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
                });
    }
}
