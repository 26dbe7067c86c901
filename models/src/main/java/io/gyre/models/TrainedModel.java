package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Batch;
import io.gyre.models.batches.MiniBatch;
import io.gyre.runtime.Device;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A model with its weights, and all that it needs to read new data as it read its training data. It is immutable, and safe to share between threads. */
public final class TrainedModel {
    private final Description description;
    private final Map<String, float[]> weights;
    private final Optional<Report> report;

    TrainedModel(Description description, Map<String, float[]> weights, Optional<Report> report) {
        this.description = description.trained(weights);
        this.weights = weights;
        this.report = report;
    }

    /** Opens a folder that {@link #save} wrote. If the model has an activation of your own, pass it too. */
    public static TrainedModel load(Path folder, Activation... own) {
        return ModelFolder.read(folder, own);
    }

    /**
     * A model that PyTorch Geometric trained, from its {@code state_dict} in a safetensors file. Weights do not show all of an
     * architecture, so test the result with {@link #requireLogits}.
     *
     * @param data what it was trained on, which gives the columns' names and the graph's options
     * @param scale how the data's features were scaled for it
     * @param classes the name of each output; empty for the data's
     */
    public static TrainedModel fromPyg(Path file, Dataset data, Scale scale, List<String> classes) {
        return new PygWeights(file).toModel(data, scale, classes);
    }

    /** The files that {@link #save} writes in a folder. */
    public static List<Path> files(Path folder) {
        return ModelFolder.files(folder);
    }

    /** Refuses a folder that holds a model. */
    public static void requireVacant(Path folder) {
        if (files(folder).stream().anyMatch(Files::exists)) {
            throw new InputException(folder + ": already holds a model (choose another folder)");
        }
    }

    /** Writes the model into a folder, and refuses if one is there already. */
    public void save(Path folder) {
        requireVacant(folder);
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

    /** What the data holds that training did not, one sentence each: unseen categories, and newly empty cells. */
    public List<String> notes(Dataset data) {
        return description.inputs() instanceof Encoding encoding ? encoding.notes(data) : List.of();
    }

    /** The first layer's input: a row for each node, encoded and scaled. */
    public Features inputs(Dataset data) {
        return Features.of(
                data.graph().nodes(),
                description.features(),
                description.input(data),
                description.inputs() instanceof Encoding encoding ? encoding.names() : List.of());
    }

    /** Binds the model to data that was read with its {@link #loadOptions}, to score nodes by id. */
    public Scorer scorer(Dataset data) {
        return new Scorer(on(Engine.on(Device.open("cpu")), data));
    }

    /** How training went. A model that was loaded has no report. */
    public Report report() {
        return report.orElseThrow(() -> new IllegalStateException("a loaded model has no report"));
    }

    /**
     * This model at 1 to 8 bits, with its activations' units measured on the data, which needs no labels. The weights stay
     * floats, and are rounded when they are used.
     */
    public TrainedModel quantize(Engine engine, Dataset data, int bits) {
        Description quantized = description.quantized(bits, data);
        Map<String, float[]> all = new LinkedHashMap<>(weights);
        all.putAll(new Inference(quantized, weights, engine, data).measureUnits());
        return new TrainedModel(quantized, all, Optional.empty());
    }

    public Predictions predict(Device device, Dataset data) {
        return predict(Engine.on(device), data);
    }

    /** Predicts with all edges: in one pass, or layer by layer in chunks if that does not fit. A quantized model does so in integers. */
    public Predictions predict(Engine engine, Dataset data) {
        return predict(engine, data, Sampler.full());
    }

    /** By clusters, a node sees only the neighbours in its own batch. */
    public Predictions predict(Engine engine, Dataset data, Sampler sampler) {
        return on(engine, data).predict(sampler);
    }

    /** With all edges, and with the nodes shared among workers. */
    public Predictions predict(Workers workers, Dataset data) {
        return PredictionSite.predict(workers, description, weights, data);
    }

    /** Refuses the model unless it gives these logits, to a hundredth of their root mean square. That allows for TF32. */
    public void requireLogits(Engine engine, Dataset data, Features expected) {
        Features actual = logits(engine, data);
        if (expected.rows() != actual.rows() || expected.columns() != actual.columns()) {
            throw new InputException("the logits to check are " + expected.rows() + " x " + expected.columns()
                    + ", but the model gives " + actual.rows() + " x " + actual.columns());
        }
        double distance = Floats.distance(actual.values(), expected.values());
        if (distance > 1e-2) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s: the model's logits are off by %.2g of their size (check --scale, --directed and the order of the nodes; and that the model has ReLU, the default aggregation, and no norm but LayerNorm by node)",
                    data.name(),
                    distance));
        }
    }

    /** The last layer's output: a row for each node, and a column for each of the {@link #labelNames}. */
    public Features logits(Engine engine, Dataset data) {
        return logits(engine, data, Sampler.full());
    }

    public Features logits(Engine engine, Dataset data, Sampler sampler) {
        return on(engine, data).matrix(sampler, true);
    }

    /** The logits of a batch's seeds, from its blocks alone. They are not {@link MiniBatch#validate validated}. */
    public Features logits(Engine engine, Dataset data, MiniBatch batch) {
        if (model().isQuantized() || batch.blocks().size() != model().layers()) {
            throw new InputException(
                    "a batch needs a model in floats, and a block for each of its " + model().layers() + " layers");
        }
        return on(engine, data).logits(batch);
    }

    /** The last layer's input: a row for each node. */
    public Features embeddings(Engine engine, Dataset data) {
        return embeddings(engine, data, Sampler.full());
    }

    public Features embeddings(Engine engine, Dataset data, Sampler sampler) {
        if (model().layers() == 1 && model().form() == Model.Form.STACK) {
            throw new InputException("a model of one layer has no embeddings (use --logits)");
        }
        return on(engine, data).matrix(sampler, false);
    }

    /** The logits of these batches as a pass that can be run again and again. */
    public BatchPass pass(Engine engine, Dataset data, List<Batch> batches, BatchPass.Options options) {
        return new BatchPass(engine, description, weights, data, batches, options, Forward::logits);
    }

    private Inference on(Engine engine, Dataset data) {
        return new Inference(description, weights, engine, data);
    }
}
