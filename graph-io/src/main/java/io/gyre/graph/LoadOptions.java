package io.gyre.graph;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to read a data set. A null column name stands for the default: the column that is named like the option.
 *
 * @param directed keep edges as given, and add no reverse edges
 * @param weighted use the edge weights, which the data must then have
 * @param features exactly these columns of the node table, in this order; empty for all that have no other role
 * @param ignore columns of the node table that are not features
 * @param categorical columns whose values are categories, whatever they look like
 * @param featureColumns false to take no features from the node table
 * @param featureFile a {@code .npy} matrix with a row for each node, in place of the data's own features
 * @param decimal how a table writes its numbers; null to tell from them
 * @param split which of the data's numbered splits to use, from 0; null for the first, or for data without any
 * @param splitBy a column of numbers or dates, by which the earliest labelled nodes train and the latest test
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
        List<String> ignore,
        List<String> categorical,
        boolean featureColumns,
        @Nullable Path featureFile,
        @Nullable Decimal decimal,
        @Nullable Integer split,
        @Nullable String splitBy,
        boolean labelled) {

    /** What becomes of an edge whose end is not in the node table. */
    public enum UnknownNodes {
        REFUSE,
        /** The node is added after the listed ones, with empty cells and no label. */
        ADD,
        /** The edge is left out. */
        DROP
    }

    /** What stands between a number's units and its tenths. */
    public enum Decimal {
        POINT,
        COMMA
    }

    public LoadOptions {
        features = List.copyOf(features);
        ignore = List.copyOf(ignore);
        categorical = List.copyOf(categorical);
    }

    /** Undirected, unweighted and labelled, with the default columns; unknown nodes are refused. */
    public static LoadOptions defaults() {
        return new Draft().options();
    }

    public LoadOptions withDirected(boolean directed) {
        return with(draft -> draft.directed = directed);
    }

    public LoadOptions withWeighted(boolean weighted) {
        return with(draft -> draft.weighted = weighted);
    }

    public LoadOptions withUnknownNodes(UnknownNodes unknownNodes) {
        return with(draft -> draft.unknownNodes = unknownNodes);
    }

    public LoadOptions withSource(@Nullable String source) {
        return with(draft -> draft.source = source);
    }

    public LoadOptions withTarget(@Nullable String target) {
        return with(draft -> draft.target = target);
    }

    public LoadOptions withWeight(@Nullable String weight) {
        return with(draft -> draft.weight = weight);
    }

    public LoadOptions withId(@Nullable String id) {
        return with(draft -> draft.id = id);
    }

    public LoadOptions withLabel(@Nullable String label) {
        return with(draft -> draft.label = label);
    }

    public LoadOptions withFeatures(List<String> features) {
        return with(draft -> draft.features = features);
    }

    public LoadOptions withIgnore(List<String> ignore) {
        return with(draft -> draft.ignore = ignore);
    }

    public LoadOptions withCategorical(List<String> categorical) {
        return with(draft -> draft.categorical = categorical);
    }

    public LoadOptions withFeatureColumns(boolean featureColumns) {
        return with(draft -> draft.featureColumns = featureColumns);
    }

    public LoadOptions withFeatureFile(@Nullable Path featureFile) {
        return with(draft -> draft.featureFile = featureFile);
    }

    public LoadOptions withDecimal(@Nullable Decimal decimal) {
        return with(draft -> draft.decimal = decimal);
    }

    public LoadOptions withSplit(@Nullable Integer split) {
        return with(draft -> draft.split = split);
    }

    public LoadOptions withSplitBy(@Nullable String splitBy) {
        return with(draft -> draft.splitBy = splitBy);
    }

    /** Dropping the labels drops the split too, so that a model does not ask it of other data. */
    public LoadOptions withLabelled(boolean labelled) {
        return (labelled ? this : withSplit(null).withSplitBy(null)).with(draft -> draft.labelled = labelled);
    }

    private LoadOptions with(Consumer<Draft> change) {
        Draft draft = new Draft();
        draft.directed = directed;
        draft.weighted = weighted;
        draft.unknownNodes = unknownNodes;
        draft.source = source;
        draft.target = target;
        draft.weight = weight;
        draft.id = id;
        draft.label = label;
        draft.features = features;
        draft.ignore = ignore;
        draft.categorical = categorical;
        draft.featureColumns = featureColumns;
        draft.featureFile = featureFile;
        draft.decimal = decimal;
        draft.split = split;
        draft.splitBy = splitBy;
        draft.labelled = labelled;
        change.accept(draft);
        return draft.options();
    }

    /** The components, which start at their defaults. */
    private static final class Draft {
        boolean directed;
        boolean weighted;
        UnknownNodes unknownNodes = UnknownNodes.REFUSE;

        @Nullable
        String source;

        @Nullable
        String target;

        @Nullable
        String weight;

        @Nullable
        String id;

        @Nullable
        String label;

        List<String> features = List.of();
        List<String> ignore = List.of();
        List<String> categorical = List.of();
        boolean featureColumns = true;

        @Nullable
        Path featureFile;

        @Nullable
        Decimal decimal;

        @Nullable
        Integer split;

        @Nullable
        String splitBy;

        boolean labelled = true;

        LoadOptions options() {
            return new LoadOptions(
                    directed,
                    weighted,
                    unknownNodes,
                    source,
                    target,
                    weight,
                    id,
                    label,
                    features,
                    ignore,
                    categorical,
                    featureColumns,
                    featureFile,
                    decimal,
                    split,
                    splitBy,
                    labelled);
        }
    }
}
