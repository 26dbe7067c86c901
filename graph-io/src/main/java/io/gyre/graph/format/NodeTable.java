package io.gyre.graph.format;

import io.gyre.graph.Column;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a table of nodes: an id, and optionally a label, a part of the split and feature columns. */
final class NodeTable {
    private final Rows rows;
    private final Header header;
    private final NodeColumns columns;
    private final Decimals decimals;
    private final List<FeatureColumn> features;
    private final LongArrayList lines = new LongArrayList();
    private final ClassColumn classes = new ClassColumn();
    private final GivenSplit split = new GivenSplit();
    private final @Nullable TimeColumn times;
    private List<Column> kinds = List.of();

    private NodeTable(Rows rows, Request request, List<String> notes) {
        LoadOptions options = request.options();
        this.rows = rows;
        String id = Objects.requireNonNullElse(options.id(), "id");
        header = new Header(rows).orBelowTitle(candidate -> candidate.find(id) != Header.ABSENT, notes);
        columns = new NodeColumns(header, request);
        decimals = new Decimals(rows, options.decimal());
        features = Arrays.stream(columns.features)
                .mapToObj(column ->
                        new FeatureColumn(rows, decimals, header.name(column), columns.categorical.get(column)))
                .toList();
        times = columns.time == Header.ABSENT ? null : new TimeColumn(rows, header.name(columns.time), lines);
        rows.select(columns.used());
    }

    /** Adds the table's ids to the index, which must be empty, in the order of the rows. */
    static NodeTable read(Table table, NodeIndex nodes, Request request, List<String> notes) {
        return table.read(rows -> new NodeTable(rows, request, notes).readRows(nodes, notes));
    }

    /** Nodes past the table's last row have empty cells. */
    Features features(int nodes) {
        int width = features.size();
        float[] cells = new float[Features.elements(nodes, width)];
        IntStream.range(0, nodes).parallel().forEach(node -> {
            for (int column = 0; column < width; column++) {
                cells[node * width + column] = features.get(column).get(node);
            }
        });
        return Features.ofCells(nodes, kinds, cells);
    }

    /** Nodes past the table's last row are unlabelled. */
    Labels labels(int nodes, List<String> notes) {
        return classes.toLabels(nodes, notes);
    }

    Optional<Split> split(Labels labels, List<String> notes) {
        return times == null || labels instanceof Labels.None
                ? split.toSplit(labels, notes)
                : Optional.of(times.toSplit(labels, notes));
    }

    List<Dataset.Role> roles() {
        return columns.roles();
    }

    private NodeTable readRows(NodeIndex nodes, List<String> notes) {
        while (header.nextRow()) {
            int node = nodes.add(newId(nodes, notes));
            lines.add(rows.line());
            rows.elements(nodes.size(), features.size());
            for (int feature = 0; feature < features.size(); feature++) {
                features.get(feature).add(columns.features[feature]);
            }
            if (columns.label != Header.ABSENT) {
                classes.add(rows.text(columns.label));
            }
            if (columns.split != Header.ABSENT && !rows.cell(columns.split).isEmpty()) {
                split.add(node, part(rows.cell(columns.split)), rows::error);
            }
            if (times != null) {
                times.add(rows.cell(columns.time));
            }
        }
        if (nodes.size() == 0) {
            throw header.error("there is a header but no node (add a row for each node)");
        }
        decimals.settle();
        kinds = features.stream().map(FeatureColumn::finish).toList();
        return this;
    }

    private String newId(NodeIndex nodes, List<String> notes) {
        String id = rows.text(columns.id);
        if (id.isEmpty()) {
            throw rows.error("the id is empty (fill it in or remove the row)");
        }
        if (nodes.find(id) != NodeIndex.UNKNOWN) {
            throw rows.error("node " + Rows.quote(id) + " is already on " + rows.place(lines.getLong(nodes.find(id)))
                    + " (keep one row for each node)");
        }
        if (id.equals(header.name(columns.id))
                && columns.used()
                        .anyMatch(other -> other != Header.ABSENT
                                && other != columns.id
                                && header.isRepeatedIn(columns.id, other))) {
            throw rows.error("the header is repeated (remove the repeat)");
        }
        if (id.equalsIgnoreCase("total") || id.equalsIgnoreCase("grand total")) {
            notes.add("the row " + Rows.quote(id) + " on " + rows.place(rows.line())
                    + " was read as a node; remove it if it sums the others");
        }
        return id;
    }

    private GivenSplit.Part part(String cell) {
        return GivenSplit.Part.named(cell)
                .orElseThrow(
                        () -> rows.error("the split is " + Rows.quote(cell) + " (use train, valid, test or nothing)"));
    }
}
