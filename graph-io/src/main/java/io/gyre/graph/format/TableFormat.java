package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An edge table with a node table, or a plain edge list: an edge table alone. */
final class TableFormat implements Format {
    private static final String FEATURES = "features.npy";

    @Override
    public boolean recognises(Path path) {
        return Files.isDirectory(path) ? holdsTables(path) || ParquetParts.recognises(path) : Files.exists(path);
    }

    static boolean holdsTables(Path path) {
        return table(path, "edges").or(() -> table(path, "nodes")).isPresent();
    }

    @Override
    public Stream<Path> companions(Path path) {
        return holdsTables(path)
                ? InputFiles.near(path, "(edges|nodes)(\\.([ct]sv|parquet))?|" + Pattern.quote(FEATURES))
                : Stream.of(path);
    }

    @Override
    public Dataset read(Path path, Request request) {
        if (!holdsTables(path)) {
            return read(InputFiles.nameOf(path), path, null, request);
        }
        Optional<Path> nodes = table(path, "nodes");
        Optional<Path> matrix =
                InputFiles.find(path, FEATURES).filter(_ -> request.options().featureFile() == null);
        Request full = matrix.filter(_ -> nodes.isEmpty())
                .map(file -> new Request(request.options().withFeatureFile(file), request.structureOnly()))
                .orElse(request);
        Dataset data = read(
                InputFiles.nameOf(path),
                table(path, "edges").orElse(path.resolve("edges.csv")),
                nodes.orElse(null),
                full);
        if (matrix.isEmpty() || nodes.isEmpty() || !request.wantsFeatures()) {
            return data;
        }
        return data.features().columns() == 0
                ? new FeatureFile(matrix.get()).attachTo(data)
                : data.withNote(FEATURES
                        + " is not used, as the node table has features (to use it instead, name it with --features)");
    }

    static Dataset read(String name, Path edges, @Nullable Path nodes, Request request) {
        return nodes != null
                ? fromTables(name, Table.edgesAt(edges), Table.nodesAt(nodes), request)
                : NumberedEdgeList.read(name, edges, request)
                        .orElseGet(() -> fromTables(name, Table.edgesAt(edges), null, request));
    }

    static Dataset fromTables(String name, Table edges, @Nullable Table nodeTable, Request request) {
        NodeIndex index = new NodeIndex();
        List<String> notes = new ArrayList<>();
        LoadOptions options = request.options();
        Optional<FeatureFile> matrix =
                Optional.ofNullable(options.featureFile()).map(FeatureFile::new);
        String listing = nodeTable == null ? null : nodeTable.name();
        if (nodeTable == null && matrix.isPresent()) {
            IntStream.range(0, matrix.get().rows()).forEach(row -> index.add(Integer.toString(row)));
            listing = "the features, whose rows are the nodes 0 to " + (index.size() - 1);
        }
        if (nodeTable == null) {
            request.refuseNodeTableOptions(edges.name(), "an edge list without a node table");
        }
        NodeTable table = nodeTable == null ? null : NodeTable.read(nodeTable, index, request, notes);
        Graph graph = EdgeTable.read(edges, index, listing, options, notes);
        int nodes = graph.nodes();
        Labels labels = table == null ? new Labels.None() : table.labels(nodes, notes);
        Dataset data = new Dataset(
                name,
                graph,
                index.ids(),
                table == null ? Features.none(nodes) : table.features(nodes),
                labels,
                table == null ? Optional.empty() : table.split(labels, notes),
                table == null ? List.of() : table.roles(),
                options,
                notes);
        return matrix.filter(_ -> request.wantsFeatures())
                .map(file -> file.attachTo(data))
                .orElse(data);
    }

    private static Optional<Path> table(Path folder, String stem) {
        return InputFiles.find(folder, stem + ".csv", stem + ".tsv", stem + ".parquet")
                .or(() -> InputFiles.find(folder, stem).filter(ParquetParts::recognises));
    }
}
