package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.output.Npy;
import io.gyre.kernels.Engine;
import io.gyre.models.Sampler;
import io.gyre.models.TrainedModel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "predict", description = "Apply a saved model to every node. It needs no labels.")
final class PredictCommand implements Runnable {
    @Option(names = "--from", required = true, paramLabel = "DIR", description = "The folder that train saved.")
    Path from;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The CSV file of id,prediction,score; or a .npy file.")
    Path out;

    @Option(
            names = "--logits",
            description = "Write the last layer's output as .npy, a row for each node in the data's order.")
    boolean logits;

    @Option(names = "--embeddings", description = "Write the last layer's input likewise.")
    boolean embeddings;

    @Option(
            names = "--inputs",
            description = "Write the first layer's input likewise: the features, encoded and scaled.")
    boolean inputs;

    @Option(
            names = "--bits",
            paramLabel = "B",
            description = "First quantize the model to 1 to 8 bits on this data (default: as it was saved).")
    Optional<Integer> bits;

    @Mixin
    SamplerOptions samplerOptions;

    @Mixin
    WorkersOption workersOption;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        long matrices =
                Stream.of(logits, embeddings, inputs).filter(wanted -> wanted).count();
        if (matrices > 1) {
            throw new InputException("--logits, --embeddings and --inputs each need a run of their own");
        }
        if ((matrices == 1) != out.toString().endsWith(".npy")) {
            throw new InputException("--logits, --embeddings or --inputs and an --out that ends in .npy go together");
        }
        Outputs.checkFile(out, Stream.concat(dataOptions.paths(), TrainedModel.files(from).stream()));
        Sampler sampler = samplerOptions.sampler(SamplerOptions.Kind.FULL);
        if (workersOption.count.isPresent()
                && (matrices > 0 || bits.isPresent() || sampler instanceof Sampler.Cluster)) {
            throw new InputException(
                    "--workers writes the CSV of the model as it was saved, with all edges (leave out --logits, --embeddings, --inputs, --bits and --sampler)");
        }
        TrainedModel model = TrainedModel.load(from);
        if (workersOption.count.isPresent()) {
            workersOption.use(engineOptions, dataOptions, workers -> {
                Engine.Identity device = workers.identify();
                Dataset data = dataOptions.openFor(model, console);
                console.busy("predicting", () -> model.predict(workers, data)).writeCsv(out, data.ids());
                console.wrote(out, data.graph().nodes(), device);
            });
            return;
        }
        engineOptions.use(console, engine -> {
            Dataset data = dataOptions.openFor(model, console);
            console.busy("predicting", () -> write(quantized(model, data, engine), data, engine, sampler));
            console.wrote(out, data.graph().nodes(), engine.identity());
        });
    }

    private TrainedModel quantized(TrainedModel model, Dataset data, Engine engine) {
        return bits.filter(width ->
                        !model.model().isQuantized() || width != model.model().bits())
                .map(width -> model.quantize(engine, data, width))
                .orElse(model);
    }

    private Path write(TrainedModel model, Dataset data, Engine engine, Sampler sampler) {
        if (logits || embeddings || inputs) {
            Features matrix = inputs
                    ? model.inputs(data)
                    : logits ? model.logits(engine, data, sampler) : model.embeddings(engine, data, sampler);
            Npy.write(out, matrix.values(), matrix.rows(), matrix.columns());
        } else {
            model.predict(engine, data, sampler).writeCsv(out, data.ids());
        }
        return out;
    }
}
