package io.gyre.cli;

import io.gyre.bench.study.Findings;
import io.gyre.bench.study.Plan;
import io.gyre.bench.study.Study;
import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Spelling;
import io.gyre.kernels.Engine;
import io.gyre.models.Model;
import io.gyre.models.Scale;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "study",
        description = "Find which partitioner, batch size, sampling rule, transfer or cache suits a graph.")
final class StudyCommand implements Runnable {
    private static final Plan DEFAULTS = Plan.defaults();

    @Parameters(
            paramLabel = "NAME",
            description = "partition, batch-size, sample-rate, transfer, hybrid-transfer, pipeline or cache.")
    Study study;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The folder for NAME.csv, NAME-details.csv and NAME.png.")
    Path out;

    @Option(names = "--overwrite", description = "Replace that study's files in the folder.")
    boolean overwrite;

    @Option(names = "--model", paramLabel = "gcn|sage|gin|gat", description = "The kind of layer (default: gcn).")
    Model.Kind kind = DEFAULTS.kind();

    @Option(names = "--hidden", paramLabel = "N", description = "The width between layers (default: 128).")
    int hidden = DEFAULTS.hidden();

    @Option(
            names = "--fanout",
            split = ",",
            paramLabel = "N",
            description =
                    "The neighbours kept at each hop, the seeds' hop first; there is a layer for each (default: 10,25).")
    List<Integer> fanouts = new ArrayList<>();

    @Option(
            names = "--batch-size",
            paramLabel = "N",
            description = "The nodes in a batch (default: 1024, or an eighth of the training nodes if that is less).")
    Optional<Integer> batchSize;

    @Option(names = "--lr", paramLabel = "RATE", description = "Adam's learning rate (default: 0.01).")
    double learningRate = DEFAULTS.learningRate();

    @Option(
            names = "--scale",
            paramLabel = "standard|rows|none",
            description = "How to scale features (default: as train does).")
    Optional<Scale> scale;

    @Option(
            names = "--seconds",
            paramLabel = "T",
            description = "How long each setting trains; one that is only timed gets a quarter (default: 2).")
    double seconds = DEFAULTS.seconds();

    @Option(names = "--epochs", paramLabel = "N", description = "The most epochs in that time (default: 50).")
    int epochs = DEFAULTS.epochs();

    @Option(names = "--parts", paramLabel = "P", description = "For partition: how many parts (default: 4).")
    Optional<Integer> parts;

    @Option(
            names = "--budget",
            paramLabel = "SIZE",
            description =
                    "For cache and hybrid-transfer: the cache's memory, such as 500M (default: a tenth of the features').")
    Optional<String> budget;

    @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 0).")
    long seed;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Plan plan = plan();
        String name = Spelling.of(study);
        Path summary = out.resolve(name + ".csv");
        Path details = out.resolve(name + "-details.csv");
        Path plot = out.resolve(name + ".png");
        Outputs.checkFolder(out);
        if (!overwrite) {
            Outputs.checkAbsent(Stream.of(summary, details, plot));
        }
        Stream.of(summary, details).forEach(file -> Outputs.checkFile(file, dataOptions.paths()));
        engineOptions.use(console, engine -> {
            Dataset data = dataOptions.open(LoadOptions.defaults(), console);
            Findings findings;
            try (Progress progress = console.progress(name, Progress.UNKNOWN)) {
                findings = study.run(engine, data, plan, setting -> progress.stepTo(0, setting));
            }
            findings.summary().write(summary);
            if (!findings.details().rows().isEmpty()) {
                findings.details().write(details);
            }
            console.note("The results are in " + summary + ".");
            console.plot(findings.plot(), plot);
            print(findings, data, engine.identity());
        });
    }

    private Plan plan() {
        if (parts.isPresent() && study != Study.PARTITION) {
            throw new InputException("--parts is for the partition study");
        }
        if (budget.isPresent() && study != Study.CACHE && study != Study.HYBRID_TRANSFER) {
            throw new InputException("--budget is for the cache and hybrid-transfer studies");
        }
        return new Plan(
                kind,
                hidden,
                fanouts.isEmpty() ? DEFAULTS.fanouts() : fanouts,
                batchSize.stream().mapToInt(size -> size).findAny(),
                learningRate,
                scale,
                seconds,
                epochs,
                parts.orElse(DEFAULTS.parts()),
                budget.stream()
                        .mapToLong(size -> EngineOptions.bytes("--budget", size))
                        .findAny(),
                seed);
    }

    private void print(Findings findings, Dataset data, Engine.Identity device) {
        console.text(Spelling.of(study) + " on " + data.name() + ", device " + EngineOptions.describe(device));
        console.table(findings.summary().columns(), findings.summary().rows());
        findings.notes().forEach(console::text);
        String options = String.join(" ", findings.options());
        console.result(
                "\"" + findings.winner() + "\" won: " + findings.reason() + ". Train with:" + System.lineSeparator()
                        + options,
                json -> {
                    json.put("study", Spelling.of(study))
                            .put("device", device.device())
                            .put("card", device.card())
                            .put("winner", findings.winner())
                            .put("reason", findings.reason())
                            .put("options", options);
                    findings.notes().forEach(json.putArray("notes")::add);
                });
    }
}
