package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import io.gyre.graph.Split;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The raw layout of the Open Graph Benchmark's node data sets: headerless CSV under {@code raw} and {@code split}. */
final class OgbFormat implements Format {
    private static final int LARGEST_CLASS = (1 << 20) - 1;

    @Override
    public boolean recognises(Path path) {
        Path raw = path.resolve("raw");
        return InputFiles.find(raw, "edge.csv").isPresent()
                || InputFiles.find(raw, "num-node-list.csv").isPresent();
    }

    @Override
    public Dataset read(Path folder, Request request) {
        request.refuseTableOptions(folder, "an OGB folder");
        Path raw = folder.resolve("raw");
        int nodes = count(required(raw, "num-node-list.csv"));
        Graph graph = graph(raw, nodes, request.options().directed());
        Features features = InputFiles.find(raw, "node-feat.csv")
                .filter(_ -> request.wantsFeatures())
                .map(file -> Rows.read(file, ',', rows -> features(rows, nodes)))
                .orElseGet(() -> Features.none(nodes));
        Labels labels = InputFiles.find(raw, "node-label.csv")
                .filter(_ -> request.wantsLabels())
                .map(file -> Rows.read(file, ',', rows -> labels(rows, nodes)))
                .orElseGet(Labels.None::new);
        List<String> notes = new ArrayList<>();
        Optional<Split> split =
                request.wantsLabels() ? split(folder.resolve("split"), nodes).toSplit(labels, notes) : Optional.empty();
        if (InputFiles.find(raw, "edge-feat.csv").isPresent()) {
            notes.add("the edge features in raw/edge-feat.csv.gz are not used");
        }
        return new Dataset(
                InputFiles.nameOf(folder),
                graph,
                NodeIds.numbered(),
                features,
                labels,
                split,
                Dataset.Origin.OTHER,
                request.options(),
                notes);
    }

    private static Path required(Path folder, String name) {
        return InputFiles.find(folder, name)
                .orElseThrow(() -> new InputException(folder.resolve(name + ".gz")
                        + ": no such file, but OGB's layout needs it (unpack the data set again)"));
    }

    private static int count(Path file) {
        return Rows.read(file, ',', rows -> {
            rows.first();
            rows.requireWidth(1, "a count has");
            int count = rows.index(0, Integer.MAX_VALUE - 9, "the count");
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
        Graph.Builder graph = Graph.builder(nodes).directed(directed);
        long edges = Rows.read(file, ',', rows -> addEdges(rows, graph, nodes));
        if (declared.isPresent() ? edges != declared.get() : edges == 0) {
            throw new InputException(file + ": has " + edges + " edges"
                    + declared.map(count -> ", but num-edge-list says " + count).orElse("")
                    + " (unpack the data set again, or correct num-edge-list)");
        }
        return graph.build();
    }

    private static long addEdges(Rows rows, Graph.Builder graph, int nodes) {
        long edges = 0;
        for (; rows.next(); edges++) {
            rows.requireWidth(2, "an edge has");
            double source = Numbers.parse(rows.cell(0));
            double target = Numbers.parse(rows.cell(1));
            if (!Numbers.isIndex(source, nodes - 1) || !Numbers.isIndex(target, nodes - 1)) {
                throw rows.error("edge " + Rows.quote(rows.cell(0) + "->" + rows.cell(1))
                        + " is out of range (use node numbers from 0 to " + (nodes - 1) + ")");
            }
            graph.add((int) source, (int) target);
        }
        return edges;
    }

    private static Features features(Rows rows, int nodes) {
        rows.first();
        int width = rows.filledWidth();
        String[] roles = IntStream.rangeClosed(1, width)
                .mapToObj(column -> "column " + column)
                .toArray(String[]::new);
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
                    node -> classes[node] =
                            isNan(rows, 0) ? -1 : rows.index(0, LARGEST_CLASS, "the class, unless it is nan,"));
            int count = Arrays.stream(classes).max().orElse(-1) + 1;
            return count == 0 ? new Labels.None() : new Labels.Classes(classes, numberedNames(count));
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
        return new Labels.Multi(values, numberedNames(width));
    }

    private static boolean isNan(Rows rows, int column) {
        return rows.cell(column).equalsIgnoreCase("nan");
    }

    private static List<String> numberedNames(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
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

    private static GivenSplit split(Path folder, int nodes) {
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
            Rows.read(required(scheme, part.name().toLowerCase(Locale.ROOT) + ".csv"), ',', rows -> {
                rows.first();
                do {
                    rows.requireWidth(1, "a split's rows have");
                    split.add(rows.index(0, nodes - 1, "the node"), part, rows);
                } while (rows.next());
                return split;
            });
        }
        return split;
    }
}
