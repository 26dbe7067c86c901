package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.output.OutputFile;
import io.gyre.models.files.Safetensors;
import io.gyre.models.files.Safetensors.Entry;
import io.gyre.models.layers.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;

/** A saved model: its weights as safetensors under PyTorch Geometric's names, beside a {@link ModelJson}. */
final class ModelFolder {
    private static final String JSON = "model.json";
    private static final String WEIGHTS = "model.safetensors";

    private ModelFolder() {}

    static List<Path> files(Path folder) {
        return List.of(folder.resolve(JSON), folder.resolve(WEIGHTS));
    }

    static void write(Path folder, Description description, Map<String, float[]> weights) {
        Map<String, Entry> tensors = new LinkedHashMap<>();
        for (Parameter parameter : description.network().parameters()) {
            float[] values = parameter.kind() == Parameter.Kind.ZERO
                    ? new float[1]
                    : Objects.requireNonNull(weights.get(parameter.name()));
            tensors.put(parameter.name(), new Entry(parameter.shape(), parameter.toStored(values)));
        }
        byte[] bytes = Safetensors.encode(tensors);
        OutputFile.writeAll(
                files(folder),
                List.of(
                        out -> out.write(
                                ModelJson.of(description, checksum(bytes)).bytes()),
                        out -> out.write(bytes)));
    }

    static TrainedModel read(Path folder, Activation... own) {
        if (!Files.exists(folder.resolve(JSON))) {
            throw new InputException(folder + ": holds no " + JSON
                    + (Files.exists(folder.resolve(WEIGHTS))
                            ? " (for weights from PyTorch Geometric, run gyre import first)"
                            : " (name the folder that train --out wrote)"));
        }
        ModelJson json = ModelJson.read(folder.resolve(JSON), bytesOf(folder.resolve(JSON)));
        Path file = folder.resolve(WEIGHTS);
        byte[] bytes = bytesOf(file);
        if (checksum(bytes) != json.weightsCrc32()) {
            throw new InputException(
                    file + ": is damaged, or does not belong to the " + JSON + " beside it (copy both again)");
        }
        Description description = json.description(own);
        return new TrainedModel(
                description, weights(description, file, Safetensors.decode(file, bytes)), Optional.empty());
    }

    /** The weights in a safetensors file, which must be exactly those that the description calls for. */
    static Map<String, float[]> weights(Description description, Path file, Map<String, Entry> stored) {
        Map<String, Entry> tensors = new LinkedHashMap<>(stored);
        Map<String, float[]> weights = new LinkedHashMap<>();
        for (Parameter parameter : description.network().parameters()) {
            Entry entry = tensors.remove(parameter.name());
            if (entry == null || !entry.shape().equals(parameter.shape())) {
                throw new InputException(file + ": has no tensor " + parameter.name() + " of shape " + parameter.shape()
                        + ", which the model needs");
            }
            boolean zero = parameter.kind() == Parameter.Kind.ZERO;
            if (!Floats.areFinite(entry.values()) || (zero && entry.values()[0] != 0)) {
                throw new InputException(file + ": " + parameter.name() + " must be " + (zero ? "0" : "finite"));
            }
            weights.put(parameter.name(), parameter.fromStored(entry.values()));
        }
        if (!tensors.isEmpty()) {
            throw new InputException(file + ": has the tensor "
                    + tensors.keySet().iterator().next() + ", for which the model has no place");
        }
        return weights;
    }

    static byte[] bytesOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
