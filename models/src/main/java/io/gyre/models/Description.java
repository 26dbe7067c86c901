package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.models.layers.Network;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * All that a trained model is, but for its weights.
 *
 * @param loading how to read data for it; {@code features} there are its columns' names, if they have any
 */
record Description(Model model, int features, Scaler scaler, Target target, LoadOptions loading) {
    Network network() {
        return new Network(model, features, target.names().size());
    }

    /** The data's features as the first layer takes them. Data that does not fit is refused. */
    float[] input(Dataset data) {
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
        return scaler.apply(ordered);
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
