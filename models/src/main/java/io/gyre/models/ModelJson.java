package io.gyre.models;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored form of a {@link Description}. Users keep these files, so a change to the components needs a new version,
 * and {@link #read} must still open the old ones.
 *
 * @param features the width of the inputs
 * @param fields empty if the columns have no names
 * @param featureColumns whether a node table is read for features
 * @param ids those of the embeddings; empty for a model with features
 * @param columns the names that were given for the columns source, target, weight and id
 */
record ModelJson(
        int version,
        Model.Kind model,
        int layers,
        int hidden,
        String activation,
        float dropout,
        boolean layerNorm,
        boolean residual,
        int bits,
        boolean signedFeatures,
        Model.Form form,
        int heads,
        int features,
        List<Field> fields,
        boolean degree,
        boolean featureColumns,
        Scale scale,
        List<Double> means,
        List<Double> deviations,
        List<String> labels,
        boolean multiLabel,
        int positive,
        boolean directed,
        boolean weighted,
        LoadOptions.UnknownNodes unknownNodes,
        Map<String, String> columns,
        List<String> ids,
        long weightsCrc32) {
    private static final int VERSION = 4;

    ModelJson {
        labels = List.copyOf(labels);
        ids = List.copyOf(ids);
        var _ = new Encoding(features, fields, degree, new Scaler(scale, means, deviations));
        var _ = new Model(model, layers, hidden, Activation.relu(), dropout, layerNorm, residual, bits, form, heads);
        boolean binary = !multiLabel && labels.size() == 2;
        if (labels.size() < (multiLabel ? 1 : 2) || (binary ? positive != 0 && positive != 1 : positive != -1)) {
            throw new IllegalArgumentException("the labels and the positive class do not fit each other");
        }
    }

    static ModelJson of(Description description, long weightsCrc32) {
        Model model = description.model();
        LoadOptions loading = description.loading();
        Encoding encoding = description.inputs() instanceof Encoding own ? own : Encoding.plain(description.features());
        Map<String, String> columns = new TreeMap<>();
        columns.compute("source", (_, _) -> loading.source());
        columns.compute("target", (_, _) -> loading.target());
        columns.compute("weight", (_, _) -> loading.weight());
        columns.compute("id", (_, _) -> loading.id());
        return new ModelJson(
                VERSION,
                model.kind(),
                model.layers(),
                model.hidden(),
                model.activation().name(),
                model.dropout(),
                model.layerNorm(),
                model.residual(),
                model.bits(),
                description.signedFeatures(),
                model.form(),
                model.heads(),
                description.features(),
                encoding.fields(),
                encoding.degree(),
                loading.featureColumns(),
                encoding.scaler().scale(),
                encoding.scaler().means(),
                encoding.scaler().deviations(),
                description.target().names(),
                description.target().multiLabel(),
                description.target().positive(),
                loading.directed(),
                loading.weighted(),
                loading.unknownNodes(),
                columns,
                description.inputs() instanceof Embeddings embeddings ? embeddings.ids() : List.of(),
                weightsCrc32);
    }

    Description description(Activation... own) {
        LoadOptions loading = LoadOptions.defaults()
                .withDirected(directed)
                .withWeighted(weighted)
                .withUnknownNodes(unknownNodes)
                .withSource(columns.get("source"))
                .withTarget(columns.get("target"))
                .withWeight(columns.get("weight"))
                .withId(columns.get("id"));
        Inputs inputs = ids.isEmpty()
                ? new Encoding(features, fields, degree, new Scaler(scale, means, deviations))
                : new Embeddings(ids, features, new float[0]);
        return new Description(
                new Model(
                        model,
                        layers,
                        hidden,
                        Activation.named(activation, own),
                        dropout,
                        layerNorm,
                        residual,
                        bits,
                        form,
                        heads),
                inputs,
                new Target(labels, multiLabel, positive),
                Description.loading(loading, inputs, featureColumns),
                signedFeatures);
    }

    byte[] bytes() {
        try {
            return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ModelJson read(Path file, byte[] bytes) {
        ObjectMapper mapper = new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);
        try {
            JsonNode tree = mapper.readTree(bytes);
            int version = tree.path("version").asInt();
            if (version < 1 || version > VERSION || !(tree instanceof ObjectNode fields)) {
                throw new InputException(file
                        + (version > VERSION
                                ? ": has format version " + version + ", which needs a newer Gyre"
                                : ": is not the description of a Gyre model"));
            }
            if (version < 2) {
                fields.put("bits", 0).put("signedFeatures", false).put("form", Model.Form.STACK.name());
            }
            if (version < 3) {
                fields.put("heads", 1);
            }
            if (version < 4) {
                addFields(fields);
            }
            return mapper.treeToValue(tree, ModelJson.class);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() != null && e.getLocation().getLineNr() > 0
                    ? " line " + e.getLocation().getLineNr()
                    : "";
            String cause = e.getCause() instanceof IllegalArgumentException invalid
                    ? invalid.getMessage()
                    : e.getOriginalMessage().split(" \\(|;", 2)[0];
            throw new InputException(file + line + ": is damaged: " + cause, e);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    /**
     * Earlier versions have only columns of numbers, by name. Their fill is the mean where that is known, unless training itself
     * filled added nodes with zeros.
     */
    private static void addFields(ObjectNode json) {
        boolean zeros = json.path("unknownNodes").asText().equals(LoadOptions.UnknownNodes.ADD.name());
        JsonNode names = json.path("featureNames");
        var fields = json.putArray("fields");
        for (int i = 0; i < names.size(); i++) {
            ObjectNode field = fields.addObject()
                    .put("name", names.path(i).asText())
                    .put("categorical", false)
                    .put("flagged", false);
            field.putArray("categories");
            field.putArray("fills").add(zeros ? 0 : json.path("means").path(i).asDouble());
        }
        json.put("degree", false).put("featureColumns", true).remove("featureNames");
        json.putArray("ids");
    }
}
