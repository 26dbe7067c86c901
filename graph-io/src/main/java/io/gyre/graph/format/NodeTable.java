package io.gyre.graph.format;

import io.gyre.graph.Features;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads a table of nodes: an id, and optionally a label, a part of the split and feature columns. */
final class NodeTable {
    private static final String FEATURE_REMEDY = "write a finite number, or list the columns to use with --features";

    private final Rows rows;
    private final Header header;
    private final int idColumn;
    private final int labelColumn;
    private final int splitColumn;
    private final int[] featureColumns;
    private final List<String> featureNames;
    private final FloatArrayList values = new FloatArrayList();
    private final ClassColumn classes = new ClassColumn();
    private final GivenSplit split = new GivenSplit();

    private NodeTable(Rows rows, Request request) {
        LoadOptions options = request.options();
        this.rows = rows;
        header = new Header(rows);
        idColumn = header.required("id", options.id());
        int label = request.wantsLabels()
                ? header.optional("label", options.label())
                : header.find(options.label() == null ? "label" : options.label());
        int part = header.find("split");
        labelColumn = request.wantsLabels() ? label : Header.ABSENT;
        splitColumn = request.wantsLabels() && part != label && part != idColumn ? part : Header.ABSENT;
        if (labelColumn == idColumn) {
            throw header.error("--id and --label need a column each (name different ones)");
        }
        if (!request.wantsFeatures()) {
            featureColumns = new int[0];
        } else if (options.features().isEmpty()) {
            featureColumns = header.columns()
                    .filter(column -> column != idColumn && column != label && column != part)
                    .toArray();
        } else {
            featureColumns =
                    options.features().stream().mapToInt(this::chosenFeature).toArray();
        }
        featureNames = Arrays.stream(featureColumns).mapToObj(header::name).toList();
        Set<String> seen = new HashSet<>();
        for (String name : featureNames) {
            if (!seen.add(name)) {
                throw options.features().isEmpty()
                        ? header.repeated(name)
                        : header.error("--features lists " + Rows.quote(name) + " twice (list it once)");
            }
        }
    }

    /** Adds the table's ids to the index, which must be empty, in the order of the rows. */
    static NodeTable read(Path file, NodeIndex nodes, Request request, List<String> notes) {
        return Rows.read(file, rows -> new NodeTable(rows, request).readRows(nodes, notes));
    }

    /** Nodes past the table's last row get zeros. */
    Features features(int nodes) {
        int width = featureColumns.length;
        float[] padded = new float[Features.elements(nodes, width)];
        values.getElements(0, padded, 0, values.size());
        return Features.of(nodes, width, padded, featureNames);
    }

    /** Nodes past the table's last row are unlabelled. */
    Labels labels(int nodes, List<String> notes) {
        return classes.toLabels(nodes, notes);
    }

    Optional<Split> split(Labels labels, List<String> notes) {
        return split.toSplit(labels, notes);
    }

    private int chosenFeature(String name) {
        int column = header.find(name);
        if (column == Header.ABSENT) {
            throw header.missing(name, "it is needed as a feature: add it, or correct --features");
        }
        if (column == idColumn || column == labelColumn) {
            throw header.error("column " + Rows.quote(name) + " holds the " + (column == idColumn ? "ids" : "labels")
                    + " and cannot be a feature too (leave it out of --features)");
        }
        return column;
    }

    private NodeTable readRows(NodeIndex nodes, List<String> notes) {
        LongArrayList lines = new LongArrayList();
        String[] roles =
                featureNames.stream().map(name -> "column " + Rows.quote(name)).toArray(String[]::new);
        while (header.nextRow()) {
            String id = rows.text(idColumn);
            if (id.isEmpty()) {
                throw rows.error("the id is empty (fill it in or remove the row)");
            }
            if (nodes.find(id) != NodeIndex.UNKNOWN) {
                throw rows.error("node " + Rows.quote(id) + " is already on line " + lines.getLong(nodes.find(id))
                        + " (keep one row for each node)");
            }
            if (labelColumn != Header.ABSENT && header.isRepeatedIn(idColumn, labelColumn)) {
                throw rows.error("the header is repeated (remove the repeat)");
            }
            if (id.equalsIgnoreCase("total") || id.equalsIgnoreCase("grand total")) {
                notes.add("the row " + Rows.quote(id) + " on line " + rows.line()
                        + " was read as a node; remove it if it sums the others");
            }
            int node = nodes.add(id);
            lines.add(rows.line());
            rows.elements(nodes.size(), featureColumns.length);
            for (int feature = 0; feature < featureColumns.length; feature++) {
                values.add(rows.number(featureColumns[feature], roles[feature], FEATURE_REMEDY));
            }
            if (labelColumn != Header.ABSENT) {
                classes.add(rows.text(labelColumn));
            }
            if (splitColumn != Header.ABSENT && !rows.cell(splitColumn).isEmpty()) {
                split.add(node, part(rows.cell(splitColumn)), rows::error);
            }
        }
        if (nodes.size() == 0) {
            throw header.error("there is a header but no node (add a row for each node)");
        }
        return this;
    }

    private GivenSplit.Part part(String cell) {
        return switch (cell.toLowerCase(Locale.ROOT)) {
            case "train" -> GivenSplit.Part.TRAIN;
            case "valid", "val", "validation" -> GivenSplit.Part.VALID;
            case "test" -> GivenSplit.Part.TEST;
            default -> throw rows.error("the split is " + Rows.quote(cell) + " (use train, valid, test or nothing)");
        };
    }
}
