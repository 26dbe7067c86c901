package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Spelling;
import io.gyre.kernels.Engine;
import io.gyre.models.Model;
import io.gyre.models.Report;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;

/** What {@code train} and {@code demo} show of training. */
final class Training {
    static final String RANDOM_SPLIT = "The data has no split, so its labelled nodes were split 60/20/20 by the seed.";

    private Training() {}

    static TrainedModel fit(Trainer trainer, Model model, Dataset data, Console console) {
        TrainedModel trained;
        try (Progress progress = console.progress("training", trainer.totalEpochs())) {
            trained = trainer.onEpoch(epoch ->
                            progress.stepTo(trainer.placeOf(epoch), "loss " + Math.round(epoch.loss() * 1e4) / 1e4))
                    .fit(model, data);
        }
        if (data.features().columns() == 0) {
            console.note(
                    "The data has no features, so the model learned an embedding for each id, and can score only those.");
        }
        if (data.split().isEmpty()) {
            console.note(RANDOM_SPLIT);
        }
        if (Double.isNaN(trained.report().valid())) {
            console.note("The validation nodes are too few to define "
                    + trained.report().metric() + ", so the last epoch was kept.");
        }
        return trained;
    }

    static void print(TrainedModel trained, Dataset data, Engine.Identity used, Console console) {
        Report report = trained.report();
        int runs = report.runs().size();
        String model = Spelling.of(trained.model().kind());
        int bits = trained.model().bits();
        console.result(
                Console.format(
                        "%s on %s, device %s%n%s: valid %s, test %s (%s), trivial baseline %s; loss %.4f; %.3f ms an epoch",
                        bits == 0 ? model : bits + "-bit " + model,
                        data.name(),
                        EngineOptions.describe(used),
                        report.metric(),
                        score(report.valid()),
                        score(report.test()),
                        runs == 1
                                ? "epoch " + report.runs().getFirst().best().number() + " of "
                                        + report.history().size()
                                : "mean of " + runs + " runs, deviation " + score(report.testDeviation()),
                        score(report.baseline()),
                        report.loss(),
                        report.epochMillis()),
                json -> json.put("model", model)
                        .put("bits", bits)
                        .put("device", used.device())
                        .put("card", used.card())
                        .put("precision", Spelling.of(used.precision()))
                        .put("metric", report.metric().toString())
                        .put("valid", report.valid())
                        .put("test", report.test())
                        .put("testDeviation", report.testDeviation())
                        .put("baseline", report.baseline())
                        .put("epochs", report.history().size())
                        .put("loss", report.loss())
                        .put("epochMillis", report.epochMillis())
                        .put("runs", runs)
                        .put("deviceBytes", report.deviceBytes()));
    }

    private static String score(double value) {
        return Double.isNaN(value) ? "undefined" : Console.format("%.4f", value);
    }
}
