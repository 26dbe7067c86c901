package io.gyre.models;

import java.util.List;

/**
 * What a model says of one node.
 *
 * @param labels see {@link Predictions#labels}
 * @param score see {@link Predictions#score}
 */
public record Score(String id, List<String> labels, double score) {
    public Score {
        labels = List.copyOf(labels);
    }

    /** The predicted class, or the labels joined by semicolons. */
    public String prediction() {
        return String.join(";", labels);
    }
}
