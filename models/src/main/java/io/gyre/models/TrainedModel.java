package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A model with its weights, and all that it needs to read new data as it read its training data. It is immutable. */
public final class TrainedModel {
    private final Description description;
    private final Map<String, float[]> weights;
    private final Optional<Report> report;

    TrainedModel(Description description, Map<String, float[]> weights, Optional<Report> report) {
        this.description = description;
        this.weights = weights;
        this.report = report;
    }

    /** Opens a folder that {@link #save} wrote. If the model has an activation of your own, pass it too. */
    public static TrainedModel load(Path folder, Activation... own) {
        return ModelFolder.read(folder, own);
    }

    /** The files that {@link #save} writes in a folder. */
    public static List<Path> files(Path folder) {
        return ModelFolder.files(folder);
    }

    /** Writes the model into a folder, and refuses if one is there already. */
    public void save(Path folder) {
        if (files(folder).stream().anyMatch(Files::exists)) {
            throw new InputException(folder + ": already holds a model (choose another folder, or call saveOver)");
        }
        saveOver(folder);
    }

    /** Writes the model into a folder, in place of any that is there. */
    public void saveOver(Path folder) {
        ModelFolder.write(folder, description, weights);
    }

    public Model model() {
        return description.model();
    }

    /** The names of the classes or labels, in the order of the logits. */
    public List<String> labelNames() {
        return description.target().names();
    }

    /** The options with which to open data for this model. */
    public LoadOptions loadOptions() {
        return description.loading();
    }

    /** How training went. A model that was loaded has no report. */
    public Report report() {
        return report.orElseThrow(() -> new IllegalStateException("a loaded model has no report"));
    }

    public Predictions predict(Device device, Dataset data) {
        return predict(Engine.on(device), data);
    }

    public Predictions predict(Engine engine, Dataset data) {
        int[] nodes = IntStream.range(0, data.graph().nodes()).toArray();
        Predictions predictions = run(
                engine,
                data,
                (trace, forward) -> new Readout(trace, forward.logits(), description.target(), nodes)::read);
        requireFinite(predictions.isFinite(), data);
        return predictions;
    }

    /** The last layer's output: a row for each node, and a column for each of the {@link #labelNames}. */
    public Features logits(Engine engine, Dataset data) {
        return matrix(engine, data, Forward::logits);
    }

    /** The last layer's input: a row for each node. */
    public Features embeddings(Engine engine, Dataset data) {
        if (model().layers() == 1) {
            throw new InputException("a model of one layer has no embeddings (use --logits)");
        }
        return matrix(engine, data, Forward::embeddings);
    }

    private Features matrix(Engine engine, Dataset data, Function<Forward, Tensor> choose) {
        return run(engine, data, (trace, forward) -> {
            Tensor tensor = choose.apply(forward);
            Buffer kept = trace.keep(tensor);
            return program -> {
                float[] values = program.readFloats(kept);
                requireFinite(Floats.areFinite(values), data);
                return Features.of(tensor.rows(), tensor.columns(), values);
            };
        });
    }

    /** @param output traces what is wanted, and returns how to read it */
    private <T> T run(Engine engine, Dataset data, BiFunction<Trace, Forward, Function<Program, T>> output) {
        Forward forward = new Forward(engine, description, data);
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("predict");
        Function<Program, T> read = output.apply(trace, forward);
        TaskGraph graph = trace.end();
        try (Program program = tracer.compile()) {
            forward.writeWeights(program, weights);
            program.run(graph);
            return read.apply(program);
        }
    }

    private static void requireFinite(boolean finite, Dataset data) {
        if (!finite) {
            throw new InputException(data.name()
                    + ": the model's outputs overflow on this data (check the units of its features and weights)");
        }
    }
}
