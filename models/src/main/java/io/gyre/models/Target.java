package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model's outputs stand for.
 *
 * @param positive with two classes, the one that scores are about; otherwise -1
 */
record Target(List<String> names, boolean multiLabel, int positive) {
    static Target of(String data, Labels labels, int[] train, @Nullable String positive) {
        List<String> names = labels.names();
        if (labels instanceof Labels.Classes(int[] classes, List<String> _)) {
            if (Arrays.stream(train).map(node -> classes[node]).distinct().count() < 2) {
                throw new InputException(
                        data + ": all training nodes are of one class (label nodes of two classes or more)");
            }
            if (names.size() == 2) {
                if (positive != null && !names.contains(positive)) {
                    throw new InputException(
                            "--positive is \"" + positive + "\", but the classes are " + String.join(" and ", names));
                }
                return new Target(
                        names, false, positive != null ? names.indexOf(positive) : shareOf(0, classes) < 0.5 ? 0 : 1);
            }
        }
        if (positive != null) {
            throw new InputException("--positive needs data with exactly two classes (leave it out)");
        }
        return new Target(names, labels instanceof Labels.Multi, -1);
    }

    /** The share of the labelled nodes that are in one class. */
    static double shareOf(int label, int[] classes) {
        return Arrays.stream(classes)
                .filter(known -> known >= 0)
                .map(known -> known == label ? 1 : 0)
                .average()
                .orElse(0);
    }

    boolean binary() {
        return positive >= 0;
    }
}
