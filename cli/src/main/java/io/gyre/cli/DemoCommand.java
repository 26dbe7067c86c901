package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.models.Models;
import io.gyre.models.Predictions;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "demo", description = "Train a GCN on a small synthetic graph and predict with it. Writes no files.")
final class DemoCommand implements Runnable {
    private static final int SHOWN = 5;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        engineOptions.use(console, engine -> {
            Dataset data = Datasets.open("synthetic:small", LoadOptions.defaults());
            TrainedModel trained = Training.fit(Trainer.on(engine), Models.gcn().build(), data, console);
            Predictions predictions = trained.predict(engine, data);
            Training.print(trained, data, engine.identity(), console);
            for (int i = 0; i < SHOWN; i++) {
                int node = data.splitOr(0).test()[i];
                console.text(Console.format(
                        "test node %4s: class %s, with probability %.2f",
                        data.ids().get(node), predictions.labels(node).getFirst(), predictions.score(node)));
            }
        });
    }
}
