package io.gyre.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a data set. A null column name stands for the default: the column that is named like the option.
 *
 * @param directed keep edges as given, and add no reverse edges
 * @param weighted use the edge weights, which the data must then have
 * @param features exactly these columns of the node table, in this order; empty for all that have no other role
 * @param split which of the data's numbered splits to use, from 0; null for the first, or for data without any
 * @param labelled false for prediction: labels and splits are neither needed nor read, nor taken as features
 */
public record LoadOptions(
        boolean directed,
        boolean weighted,
        UnknownNodes unknownNodes,
        @Nullable String source,
        @Nullable String target,
        @Nullable String weight,
        @Nullable String id,
        @Nullable String label,
        List<String> features,
        @Nullable Integer split,
        boolean labelled) {

    /** What becomes of an edge whose end is not in the node table. */
    public enum UnknownNodes {
        REFUSE,
        /** The node is added after the listed ones, with zero features and no label. */
        ADD,
        /** The edge is left out. */
        DROP
    }

    public LoadOptions {
        features = List.copyOf(features);
    }

    /** Undirected, unweighted and labelled, with the default columns; unknown nodes are refused. */
    public static LoadOptions defaults() {
        return new LoadOptions(false, false, UnknownNodes.REFUSE, null, null, null, null, null, List.of(), null, true);
    }

    public LoadOptions withDirected(boolean directed) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withWeighted(boolean weighted) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withUnknownNodes(UnknownNodes unknownNodes) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withSource(@Nullable String source) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withTarget(@Nullable String target) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withWeight(@Nullable String weight) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withId(@Nullable String id) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withLabel(@Nullable String label) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withFeatures(List<String> features) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    public LoadOptions withSplit(@Nullable Integer split) {
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, split, labelled);
    }

    /** Dropping the labels drops the split's number too, so that a model does not ask it of other data. */
    public LoadOptions withLabelled(boolean labelled) {
        Integer kept = labelled ? split : null;
        return new LoadOptions(
                directed, weighted, unknownNodes, source, target, weight, id, label, features, kept, labelled);
    }
}
