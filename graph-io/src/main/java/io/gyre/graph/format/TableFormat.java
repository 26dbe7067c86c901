package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An edge table with a node table, or a plain edge list: an edge table alone. */
final class TableFormat implements Format {
    @Override
    public boolean recognises(Path path) {
        return Files.isDirectory(path)
                ? table(path, "edges").or(() -> table(path, "nodes")).isPresent()
                : Files.exists(path);
    }

    @Override
    public Dataset read(Path path, Request request) {
        Path edgeFile = Files.isDirectory(path) ? table(path, "edges").orElse(path.resolve("edges.csv")) : path;
        return read(InputFiles.nameOf(path), edgeFile, table(path, "nodes").orElse(null), request);
    }

    static Dataset read(String name, Path edgeFile, @Nullable Path nodeFile, Request request) {
        NodeIndex index = new NodeIndex();
        List<String> notes = new ArrayList<>();
        if (nodeFile == null) {
            request.refuseNodeTableOptions(edgeFile, "an edge list without a node table");
        }
        NodeTable table = nodeFile == null ? null : NodeTable.read(nodeFile, index, request, notes);
        Graph graph = EdgeTable.read(edgeFile, index, nodeFile, request.options(), notes);
        int nodes = graph.nodes();
        Labels labels = table == null ? new Labels.None() : table.labels(nodes, notes);
        return new Dataset(
                name,
                graph,
                index.ids(),
                table == null ? Features.none(nodes) : table.features(nodes),
                labels,
                table == null ? Optional.empty() : table.split(labels, notes),
                table == null ? Dataset.Origin.OTHER : Dataset.Origin.TABLES,
                request.options(),
                notes);
    }

    private static Optional<Path> table(Path folder, String stem) {
        return InputFiles.find(folder, stem + ".csv", stem + ".tsv");
    }
}
