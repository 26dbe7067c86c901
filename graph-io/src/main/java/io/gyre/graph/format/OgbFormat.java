package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** The raw layout of the Open Graph Benchmark's node data sets: headerless CSV under {@code raw} and {@code split}. */
final class OgbFormat implements Format {
    static final String LAYOUT = "OGB's layout";

    private interface EdgeVisitor {
        void visit(int source, int target);
    }

    @Override
    public boolean recognises(Path path) {
        Path raw = path.resolve("raw");
        return InputFiles.find(raw, "edge.csv").isPresent()
                || InputFiles.find(raw, "num-node-list.csv").isPresent();
    }

    @Override
    public Stream<Path> companions(Path path) {
        return InputFiles.near(path, "raw|split");
    }

    @Override
    public Dataset read(Path folder, Request request) {
        request.refuseTableOptions(folder, "an OGB folder");
        Path raw = folder.resolve("raw");
        int nodes = count(required(raw, "num-node-list.csv"));
        Graph graph = graph(raw, nodes, request.options().directed());
        List<String> notes = new ArrayList<>();
        Features features = request.wantsFeatures() ? features(raw, graph, notes) : Features.none(nodes);
        Labels labels = InputFiles.find(raw, "node-label.csv")
                .filter(_ -> request.wantsLabels())
                .map(file -> TextRows.read(file, ',', rows -> labels(rows, nodes)))
                .orElseGet(Labels.None::new);
        GivenSplit split = request.wantsLabels() ? split(folder.resolve("split"), nodes) : new GivenSplit();
        return request.dataset(InputFiles.nameOf(folder), graph, NodeIds.numbered(), features, labels, split, notes);
    }

    private static Path required(Path folder, String name) {
        return InputFiles.required(folder, name, LAYOUT);
    }

    private static int count(Path file) {
        return TextRows.read(file, ',', rows -> {
            rows.first();
            rows.requireWidth(1, "a count has");
            int count = rows.count(0, "the count");
            if (rows.next()) {
                throw rows.error("the data set has several graphs (use a node data set, which has one)");
            }
            return count;
        });
    }

    private static Graph graph(Path raw, int nodes, boolean directed) {
        if (nodes == 0) {
            throw new InputException(
                    required(raw, "num-node-list.csv") + " line 1: the graph has no nodes (correct the count)");
        }
        Path file = required(raw, "edge.csv");
        Optional<Integer> declared = InputFiles.find(raw, "num-edge-list.csv").map(OgbFormat::count);
        return IntegerPairs.scan(
                        file,
                        0,
                        true,
                        pairs -> pairs.largest() < nodes
                                        && declared.map(count -> count == pairs.count())
                                                .orElse(true)
                                ? Optional.of(InputFiles.blaming(file, () -> pairs.toGraph(nodes, directed)))
                                : Optional.empty())
                .orElseGet(() -> byRows(file, declared, Graph.builder(nodes).directed(directed), nodes));
    }

    private static Graph byRows(Path file, Optional<Integer> declared, Graph.Builder graph, int nodes) {
        long edges = TextRows.read(file, ',', rows -> forEachEdge(rows, nodes, graph::add));
        if (declared.isPresent() ? edges != declared.get() : edges == 0) {
            throw new InputException(file + ": has " + edges + " edges"
                    + declared.map(count -> ", but num-edge-list says " + count).orElse("")
                    + " (unpack the data set again, or correct num-edge-list)");
        }
        return graph.build();
    }

    private static long forEachEdge(Rows rows, int nodes, EdgeVisitor visitor) {
        long edges = 0;
        for (; rows.next(); edges++) {
            rows.requireWidth(2, "an edge has");
            double source = Numbers.parse(rows.cell(0));
            double target = Numbers.parse(rows.cell(1));
            if (!Numbers.isIndex(source, nodes - 1) || !Numbers.isIndex(target, nodes - 1)) {
                throw rows.error("edge " + Rows.quote(rows.cell(0) + "->" + rows.cell(1))
                        + " is out of range (use node numbers from 0 to " + (nodes - 1) + ")");
            }
            visitor.visit((int) source, (int) target);
        }
        return edges;
    }

    private static Features features(Path raw, Graph graph, List<String> notes) {
        int nodes = graph.nodes();
        Optional<Path> ofNodes = InputFiles.find(raw, "node-feat.csv");
        Optional<Path> ofEdges = InputFiles.find(raw, "edge-feat.csv");
        if (ofNodes.isPresent()) {
            ofEdges.ifPresent(
                    file -> notes.add("the edge features in raw/" + InputFiles.nameOf(file) + " are not used"));
            return TextRows.read(ofNodes.get(), ',', rows -> nodeFeatures(rows, nodes));
        }
        if (ofEdges.isEmpty()) {
            return Features.none(nodes);
        }
        notes.add("there are no node features, so each node gets the sum of its incoming edges' features in raw/"
                + InputFiles.nameOf(ofEdges.get()));
        return TextRows.read(ofEdges.get(), ',', rows -> {
            EdgeFeatureSums sums = new EdgeFeatureSums(rows, nodes, graph.directed());
            // The graph has lost the stored order, so the edges are read again.
            TextRows.read(required(raw, "edge.csv"), ',', edges -> forEachEdge(edges, nodes, sums::add));
            return sums.finish();
        });
    }

    private static Features nodeFeatures(TextRows rows, int nodes) {
        rows.first();
        String[] roles = rows.numberedColumns();
        int width = roles.length;
        float[] values = new float[rows.elements(nodes, width)];
        forEachNode(rows, nodes, width, node -> {
            for (int column = 0; column < width; column++) {
                values[node * width + column] = rows.number(column, roles[column], "write a finite number");
            }
        });
        return Features.of(nodes, width, values);
    }

    private static Labels labels(Rows rows, int nodes) {
        rows.first();
        int width = rows.filledWidth();
        if (width == 1) {
            int[] classes = new int[nodes];
            forEachNode(
                    rows,
                    nodes,
                    1,
                    node -> classes[node] = isNan(rows, 0)
                            ? -1
                            : rows.index(0, NumberedLabels.LARGEST_CLASS, "the class, unless it is nan,"));
            return NumberedLabels.classes(classes);
        }
        float[] values = new float[rows.elements(nodes, width)];
        forEachNode(rows, nodes, width, node -> {
            for (int column = 0; column < width; column++) {
                if (isNan(rows, column) != isNan(rows, 0)) {
                    throw rows.error("only some of the labels are nan (give all of a node's labels, or none)");
                }
                values[node * width + column] = isNan(rows, column) ? Float.NaN : rows.index(column, 1, "a label");
            }
        });
        return new Labels.Multi(values, NumberedLabels.names(width));
    }

    private static boolean isNan(Rows rows, int column) {
        return rows.cell(column).equalsIgnoreCase("nan");
    }

    /** Visits the current row and all that follow, which must be one for each node. */
    private static void forEachNode(Rows rows, int nodes, int width, IntConsumer visit) {
        String remedy = " (give one row for each node; blank rows do not count)";
        for (int node = 0; node < nodes; node++) {
            long line = rows.line();
            if (node > 0 && !rows.next()) {
                throw rows.error(
                        line, "the file ends after " + node + " rows, but there are " + nodes + " nodes" + remedy);
            }
            rows.requireWidth(width, "the first row has");
            visit.accept(node);
        }
        if (rows.next()) {
            throw rows.error("there are more rows than the " + nodes + " nodes" + remedy);
        }
    }

    static GivenSplit split(Path folder, int nodes) {
        List<Path> schemes =
                InputFiles.list(folder).stream().filter(Files::isDirectory).toList();
        if (schemes.size() > 1) {
            throw new InputException(folder + ": holds several splits, "
                    + schemes.stream().map(InputFiles::nameOf).toList() + " (keep one of them)");
        }
        GivenSplit split = new GivenSplit();
        if (InputFiles.list(folder).isEmpty()) {
            return split;
        }
        Path scheme = schemes.isEmpty() ? folder : schemes.getFirst();
        for (GivenSplit.Part part : GivenSplit.Part.values()) {
            TextRows.read(required(scheme, part.name().toLowerCase(Locale.ROOT) + ".csv"), ',', rows -> {
                rows.first();
                do {
                    rows.requireWidth(1, "a split's rows have");
                    split.add(rows.index(0, nodes - 1, "the node"), part, rows::error);
                } while (rows.next());
                return split;
            });
        }
        return split;
    }
}
