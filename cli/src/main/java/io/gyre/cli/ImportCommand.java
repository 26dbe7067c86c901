package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Spelling;
import io.gyre.models.Model;
import io.gyre.models.Scale;
import io.gyre.models.TrainedModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "import",
        description = "Turn the weights of a PyTorch Geometric model into a model that predict can use.")
final class ImportCommand implements Runnable {
    @Option(
            names = "--weights",
            required = true,
            paramLabel = "FILE",
            description = "The model's state_dict, as safetensors.")
    Path weights;

    @Option(
            names = "--scale",
            required = true,
            paramLabel = "standard|rows|none",
            description = "How the data's features were scaled for the model, which its weights do not say.")
    Scale scale;

    @Option(
            names = "--classes",
            split = ",",
            paramLabel = "NAME",
            description = "The class of each output (default: the data's, in their order).")
    List<String> classes = new ArrayList<>();

    @Option(
            names = "--check",
            paramLabel = "FILE",
            description =
                    "A .npy of the logits that PyTorch gives on this data. The import fails unless it gives them too.")
    Optional<Path> check;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to save the model.")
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
        Dataset data = dataOptions.open(LoadOptions.defaults(), console);
        TrainedModel trained = TrainedModel.fromPyg(weights, data, scale, classes);
        check.ifPresentOrElse(
                file -> engineOptions.use(
                        console, engine -> trained.requireLogits(engine, data, Datasets.matrix(file))),
                () -> console.note(
                        "Weights do not show the activation, the aggregation or a norm's mode: --check would test them."));
        trained.save(out);
        Model model = trained.model();
        String kind = Spelling.of(model.kind());
        console.result(
                Console.format("wrote a %d-layer %s of width %d to %s", model.layers(), kind, model.hidden(), out),
                json -> json.put("model", kind)
                        .put("layers", model.layers())
                        .put("hidden", model.hidden())
                        .put("checked", check.isPresent())
                        .put("out", out.toString()));
    }
}
