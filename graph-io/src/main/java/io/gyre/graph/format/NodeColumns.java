package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.LoadOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Which column of a node table has which role. One that is not there, or not wanted, is {@link Header#ABSENT}. */
final class NodeColumns {
    final int id;
    final int label;
    final int split;
    final int time;
    final int[] features;
    final BitSet categorical;
    private final Header header;

    NodeColumns(Header header, Request request) {
        LoadOptions options = request.options();
        this.header = header;
        boolean labelled = request.wantsLabels();
        id = header.required("id", options.id());
        int labels = labelled
                ? header.optional("label", options.label())
                : header.find(Objects.requireNonNullElse(options.label(), "label"));
        String splitBy = options.splitBy();
        int times = splitBy == null
                ? Header.ABSENT
                : labelled ? header.required("split-by", splitBy) : header.find(splitBy);
        int parts = header.find("split");
        label = labelled ? labels : Header.ABSENT;
        time = labelled ? times : Header.ABSENT;
        split = labelled && splitBy == null && parts != labels && parts != id ? parts : Header.ABSENT;
        if (label == id) {
            throw header.error("--id and --label need a column each (name different ones)");
        }
        // A saved model lists its features, and then tomorrow's table need not have what was left out.
        boolean listed = !options.features().isEmpty();
        boolean wanted = request.wantsFeatures() && options.featureColumns() && options.featureFile() == null;
        BitSet ignored = named(options.ignore(), "--ignore", wanted && !listed);
        categorical = named(options.categorical(), "--categorical", wanted && !listed);
        features = (!wanted
                        ? IntStream.empty()
                        : listed
                                ? options.features().stream().mapToInt(this::chosenFeature)
                                : header.columns()
                                        .filter(column ->
                                                column != id && column != labels && column != parts && column != times))
                .filter(column -> !ignored.get(column))
                .toArray();
        Set<String> seen = new HashSet<>();
        for (int column : features) {
            String name = header.name(column);
            if (!seen.add(name)) {
                throw listed
                        ? header.error("--features lists " + Rows.quote(name) + " twice (list it once)")
                        : header.repeated(name);
            }
        }
    }

    private BitSet named(List<String> names, String option, boolean required) {
        BitSet columns = new BitSet();
        for (String name : names) {
            int column = header.find(name);
            if (column != Header.ABSENT) {
                columns.set(column);
            } else if (required) {
                throw header.missing(name, "correct " + option);
            }
        }
        return columns;
    }

    private int chosenFeature(String name) {
        int column = header.find(name);
        if (column == Header.ABSENT) {
            throw header.missing(name, "it is needed as a feature: add it, or correct --features");
        }
        if (column == id || column == label) {
            throw header.error("column " + Rows.quote(name) + " holds the " + (column == id ? "ids" : "labels")
                    + " and cannot be a feature too (leave it out of --features)");
        }
        return column;
    }

    /** All that are read, and {@link Header#ABSENT}. */
    IntStream used() {
        return IntStream.concat(IntStream.of(id, label, split, time), Arrays.stream(features));
    }

    /** Those of all columns, in the table's order. */
    List<Dataset.Role> roles() {
        BitSet featured = new BitSet();
        Arrays.stream(features).forEach(featured::set);
        return header.columns()
                .mapToObj(column ->
                        new Dataset.Role(header.name(column), featured.get(column) ? Dataset.Use.FEATURE : use(column)))
                .toList();
    }

    private Dataset.Use use(int column) {
        if (column == id || column == label) {
            return column == id ? Dataset.Use.ID : Dataset.Use.LABEL;
        }
        return column == split || column == time ? Dataset.Use.SPLIT : Dataset.Use.UNUSED;
    }
}
