package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Spelling;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A score from 0 to 1; higher is better. It is NaN where the nodes do not define it, as when there are none. */
public enum Metric {
    /** The share of nodes whose class is predicted. */
    ACCURACY,
    /** The chance that a positive node scores above a negative one; for multiple labels, the mean over them. */
    ROC_AUC,
    /** The mean precision at the positive nodes, in order of score; for multiple labels, the mean over them. */
    AVERAGE_PRECISION,
    /** F1, pooled over all pairs of a node and a label. */
    MICRO_F1;

    static Metric defaultFor(Target target, Labels labels) {
        if (target.binary()) {
            return Target.hasRareClass(labels) ? AVERAGE_PRECISION : ROC_AUC;
        }
        return target.multiLabel() ? MICRO_F1 : ACCURACY;
    }

    void requireFits(Target target) {
        if (this == ACCURACY && target.multiLabel()) {
            throw new InputException("accuracy needs one class for each node (use --metric micro-f1)");
        }
        if ((this == ROC_AUC || this == AVERAGE_PRECISION) && !target.multiLabel() && !target.binary()) {
            throw new InputException(
                    this + " needs two classes, and there are " + target.names().size() + " (use --metric accuracy)");
        }
    }

    /** Scores the predictions, whose row i is about {@code nodes[i]}. */
    double score(Predictions predictions, Labels labels, int[] nodes) {
        return switch (this) {
            case ROC_AUC -> meanOverLabels(predictions, labels, nodes, Ranking::rocAuc);
            case AVERAGE_PRECISION -> meanOverLabels(predictions, labels, nodes, Ranking::averagePrecision);
            // With one class for each node, micro-F1 is the accuracy.
            case ACCURACY, MICRO_F1 ->
                labels instanceof Labels.Classes single
                        ? accuracy(predictions, single.classes(), nodes)
                        : microF1(predictions, labels, nodes);
        };
    }

    private static double accuracy(Predictions predictions, int[] classes, int[] nodes) {
        double right = 0;
        for (int i = 0; i < nodes.length; i++) {
            right += predictions.predictedClass(i) == classes[nodes[i]] ? 1 : 0;
        }
        return right / nodes.length;
    }

    private static double microF1(Predictions predictions, Labels labels, int[] nodes) {
        double found = 0;
        double wrong = 0;
        for (int i = 0; i < nodes.length; i++) {
            for (int label = 0; label < labels.names().size(); label++) {
                boolean truth = has(labels, nodes[i], label);
                found += truth && predictions.has(i, label) ? 1 : 0;
                wrong += truth != predictions.has(i, label) ? 1 : 0;
            }
        }
        return 2 * found / (2 * found + wrong);
    }

    /** Labels that all of the nodes have, or none, are left out. */
    private static double meanOverLabels(
            Predictions predictions, Labels labels, int[] nodes, ToDoubleFunction<Ranking> measure) {
        Target target = predictions.target();
        return (target.binary()
                        ? IntStream.of(target.positive())
                        : IntStream.range(0, target.names().size()))
                .mapToObj(label -> new Ranking(
                        nodes.length, i -> predictions.logOdds(i, label), i -> has(labels, nodes[i], label)))
                .filter(Ranking::hasBothClasses)
                .mapToDouble(measure)
                .average()
                .orElse(Double.NaN);
    }

    private static boolean has(Labels labels, int node, int label) {
        return switch (labels) {
            case Labels.Classes single -> single.classes()[node] == label;
            case Labels.Multi multi -> multi.values()[node * multi.names().size() + label] == 1;
            case Labels.None _ -> false;
        };
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
