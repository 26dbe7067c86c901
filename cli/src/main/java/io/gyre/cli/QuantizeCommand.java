package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.models.TrainedModel;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "quantize",
        description = "Turn a saved model into one of 1 to 8 bits, measured on some data. It needs no labels.")
final class QuantizeCommand implements Runnable {
    @Option(names = "--from", required = true, paramLabel = "DIR", description = "The folder that train saved.")
    Path from;

    @Option(
            names = "--bits",
            required = true,
            paramLabel = "B",
            description = "The width of features, weights and activations.")
    int bits;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to save the new model.")
    Path out;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Outputs.checkFolder(out);
        TrainedModel.requireVacant(out);
        TrainedModel model = TrainedModel.load(from);
        engineOptions.use(console, engine -> {
            Dataset data = dataOptions.openFor(model, console);
            console.busy("measuring", () -> model.quantize(engine, data, bits)).save(out);
            console.result(
                    Console.format(
                            "wrote a %d-bit model to %s, device %s",
                            bits, out, EngineOptions.describe(engine.identity())),
                    json -> json.put("device", engine.device().name())
                            .put("bits", bits)
                            .put("out", out.toString()));
        });
    }
}
