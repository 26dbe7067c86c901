package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.quantize.Coding;
import io.gyre.models.layers.Network;
import io.gyre.runtime.HostRows;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * All that a trained model is, but for its weights.
 *
 * @param loading how to read data for it; {@code features} there are its columns' names, if they have any
 * @param signedFeatures whether a quantized model's features have codes for negative values
 */
record Description(
        Model model, int features, Scaler scaler, Target target, LoadOptions loading, boolean signedFeatures) {
    Description(Model model, int features, Scaler scaler, Target target, LoadOptions loading) {
        this(model, features, scaler, target, loading, false);
    }

    /** This at a width, with the codes that the data's features need. */
    Description quantized(int bits, Dataset data) {
        boolean signed = firstNegative(scaled(data)).isPresent();
        return new Description(model.withBits(bits), features, scaler, target, loading, signed);
    }

    Coding featureCoding() {
        return signedFeatures ? Coding.symmetric(model.bits()) : Coding.unsigned(model.bits());
    }

    Network network() {
        return new Network(model, features, target.names().size());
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
                        data.name() + ": node " + data.ids().get(at / features)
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
        return scaler.rows(ordered(data));
    }

    private float[] scaled(Dataset data) {
        return scaler.apply(ordered(data));
    }

    private Features ordered(Dataset data) {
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
        Features ordered = loading.features().isEmpty() ? data.features() : byName(data);
        if (ordered.columns() != features) {
            throw new InputException(
                    data.name() + ": has " + ordered.columns() + " features, but the model was trained on " + features);
        }
        return ordered;
    }

    private Features byName(Dataset data) {
        Features given = data.features();
        List<String> wanted = loading.features();
        if (given.names().equals(wanted)) {
            return given;
        }
        Map<String, Integer> positions = new HashMap<>();
        for (int column = 0; column < given.names().size(); column++) {
            positions.put(given.names().get(column), column);
            // As when a table is read, case matters only where it tells two columns apart.
            positions.putIfAbsent(given.names().get(column).toLowerCase(Locale.ROOT), column);
        }
        float[] values = new float[Features.elements(given.rows(), wanted.size())];
        for (int column = 0; column < wanted.size(); column++) {
            Integer from = positions.getOrDefault(
                    wanted.get(column), positions.get(wanted.get(column).toLowerCase(Locale.ROOT)));
            if (from == null) {
                throw new InputException(
                        data.name() + ": has no column \"" + wanted.get(column) + "\", which the model was trained on");
            }
            for (int row = 0; row < given.rows(); row++) {
                values[row * wanted.size() + column] = given.values()[row * given.columns() + from];
            }
        }
        return Features.of(given.rows(), wanted.size(), values, wanted);
    }
}
