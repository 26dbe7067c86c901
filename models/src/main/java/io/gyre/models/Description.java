package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.quantize.Coding;
import io.gyre.models.layers.Network;
import io.gyre.runtime.HostRows;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * All that a trained model is, but for its weights.
 *
 * @param loading how to read data for it; {@code features} there are its columns' names, if they have any
 * @param signedFeatures whether a quantized model's features have codes for negative values
 */
record Description(Model model, Inputs inputs, Target target, LoadOptions loading, boolean signedFeatures) {
    /** In floats, for data that is read as this was. */
    static Description of(Model model, Inputs inputs, Target target, Dataset data) {
        boolean fromColumns = inputs instanceof Encoding
                && data.options().featureFile() == null
                && !(data.hasNodeTable() && data.features().names().isEmpty());
        return new Description(model, inputs, target, loading(data.options(), inputs, fromColumns), false);
    }

    /** Of the given options it keeps those that say what the graph is, and none that concern one file or the labels. */
    static LoadOptions loading(LoadOptions given, Inputs inputs, boolean fromColumns) {
        List<Field> fields = inputs instanceof Encoding encoding ? encoding.fields() : List.of();
        return given.withFeatures(fields.stream().map(Field::name).toList())
                .withCategorical(fields.stream()
                        .filter(Field::categorical)
                        .map(Field::name)
                        .toList())
                .withFeatureColumns(fromColumns)
                .withIgnore(List.of())
                .withFeatureFile(null)
                .withDecimal(null)
                .withLabel(null)
                .withLabelled(false);
    }

    /** The width of the inputs. */
    int features() {
        return inputs.width();
    }

    /** This with the embeddings among the weights, if it has any. */
    Description trained(Map<String, float[]> weights) {
        return inputs instanceof Embeddings untrained
                ? new Description(
                        model,
                        new Embeddings(untrained.ids(), features(), Objects.requireNonNull(weights.get(Network.TABLE))),
                        target,
                        loading,
                        signedFeatures)
                : this;
    }

    /** This at a width, with the codes that the data's features need. */
    Description quantized(int bits, Dataset data) {
        boolean signed = firstNegative(scaled(data)).isPresent();
        return new Description(model.withBits(bits), inputs, target, loading, signed);
    }

    Coding featureCoding() {
        return signedFeatures ? Coding.symmetric(model.bits()) : Coding.unsigned(model.bits());
    }

    Network network() {
        return new Network(
                model,
                features(),
                target.names().size(),
                inputs instanceof Embeddings embeddings ? embeddings.ids().size() : 0);
    }

    /** The data's features as the first layer takes them. Data that does not fit is refused. */
    float[] input(Dataset data) {
        float[] values = scaled(data);
        if (model.isQuantized() && data.graph().weights() != null) {
            throw new InputException(
                    "--bits holds each edge in one bit, so it cannot use edge weights (leave out --weighted or --bits)");
        }
        if (model.isQuantized() && !signedFeatures) {
            firstNegative(values).ifPresent(at -> {
                throw new InputException(
                        data.name() + ": node " + data.ids().get(at / features())
                                + " has a negative feature, but the model was quantized on data without any (quantize it again on this data)");
            });
        }
        return values;
    }

    private static OptionalInt firstNegative(float[] values) {
        return IntStream.range(0, values.length)
                .parallel()
                .filter(i -> values[i] < 0)
                .findFirst();
    }

    /** The same by rows, for a model that is not quantized. They may be more than an array holds. */
    HostRows rows(Dataset data) {
        requireFits(data);
        return inputs.rows(data);
    }

    boolean fitsAnArray(Dataset data) {
        return Features.fitAnArray(data.graph().nodes(), features());
    }

    private float[] scaled(Dataset data) {
        requireFits(data);
        return inputs.values(data);
    }

    /** Refuses a graph that was not read as the model needs. */
    void requireFits(Dataset data) {
        if (model.kind() == Model.Kind.GAT && data.graph().weights() != null) {
            throw new InputException(
                    "--model gat learns its own edge weights (leave out --weighted, or use another model)");
        }
        LoadOptions given = data.options();
        if (given.weighted() != loading.weighted()) {
            throw new InputException(
                    data.name() + ": the model was trained " + (loading.weighted() ? "with" : "without")
                            + " edge weights, and the data must be loaded likewise");
        }
        if (given.directed() != loading.directed()
                && !(given.directed() && data.graph().symmetric())) {
            throw new InputException(
                    data.name() + ": the model was trained on " + (loading.directed() ? "a directed" : "an undirected")
                            + " graph, and the data must be loaded likewise");
        }
    }
}
