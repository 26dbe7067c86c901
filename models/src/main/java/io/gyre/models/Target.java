package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model's outputs stand for.
 *
 * @param positive with two classes, the one that scores are about; otherwise -1
 */
record Target(List<String> names, boolean multiLabel, int positive) implements Serializable {
    private static final double RARE = 0.1;

    Target {
        names = List.copyOf(names);
    }

    static Target of(String data, Labels labels, int[] train, @Nullable String positive) {
        List<String> names = labels.names();
        if (labels instanceof Labels.Classes single) {
            int[] classes = single.classes();
            if (Arrays.stream(train).map(node -> classes[node]).distinct().count() < 2) {
                throw new InputException(
                        data + ": all training nodes are of one class (label nodes of two classes or more)");
            }
            if (names.size() == 2) {
                if (positive != null && !names.contains(positive)) {
                    throw new InputException(
                            "--positive is \"" + positive + "\", but the classes are " + String.join(" and ", names));
                }
                return new Target(names, false, positive != null ? names.indexOf(positive) : rarer(single));
            }
        }
        if (positive != null) {
            throw new InputException("--positive needs data with exactly two classes (leave it out)");
        }
        return new Target(names, labels instanceof Labels.Multi, -1);
    }

    /** Of two classes; the second, in a tie. */
    static int rarer(Labels.Classes labels) {
        return shareOf(0, labels.classes()) < 0.5 ? 0 : 1;
    }

    /** Whether there are two classes, and one of them has under a tenth of the labelled nodes. */
    static boolean hasRareClass(Labels labels) {
        return labels instanceof Labels.Classes single
                && single.names().size() == 2
                && shareOf(rarer(single), single.classes()) < RARE;
    }

    /** The share of the labelled nodes that are in one class. */
    private static double shareOf(int label, int[] classes) {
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
