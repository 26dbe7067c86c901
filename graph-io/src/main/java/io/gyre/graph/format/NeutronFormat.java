package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** NeutronStar's and NeutronBench's files: binary edges, beside text tables whose lines start with a node's number. */
final class NeutronFormat implements Format {
    private static final String[] EDGES = {".edge", ".edge.self"};

    /** The files of one data set. */
    record Parts(Path edges, Optional<Path> features, Optional<Path> labels, Optional<Path> mask) {}

    @Override
    public boolean recognises(Path path) {
        return Files.isDirectory(path)
                ? InputFiles.list(path).stream().anyMatch(NeutronFormat::holdsEdges)
                : holdsEdges(path);
    }

    /** Text of that name is an edge list. */
    private static boolean holdsEdges(Path file) {
        return InputFiles.endsIn(file, EDGES)
                && Files.isRegularFile(file)
                && InputFiles.start(file, 64).matches("(?s).*[\\x00-\\x08].*");
    }

    @Override
    public Stream<Path> companions(Path path) {
        return InputFiles.near(path, ".*\\.(edge(\\.self)?|feat(uretable)?|label(table)?|mask)");
    }

    @Override
    public Dataset read(Path path, Request request) {

        Path file = Files.isDirectory(path)
                ? InputFiles.only(path, EDGES[0])
                        .or(() -> InputFiles.only(path, EDGES[1]))
                        .orElseThrow()
                : path;
        Parts parts = new Parts(
                file,
                beside(file, ".feat", ".featuretable"),
                beside(file, ".label", ".labeltable"),
                beside(file, ".mask"));
        return read(path, parts, Optional.empty(), request);
    }

    /** @param stated the number of nodes, where no table shows it */
    static Dataset read(Path path, Parts parts, Optional<Integer> stated, Request request) {
        request.refuseTableOptions(path, "NeutronBench's files");
        Path file = parts.edges;
        int[] ends = RawIntegers.read(file);
        if (ends.length % 2 != 0) {
            throw new InputException(file + ": ends within an edge (check that it was written completely)");
        }
        int nodes = parts.labels
                .or(parts::mask)
                .or(parts::features)
                .map(table -> Words.read(table, NeutronFormat::countLines))
                .or(() -> stated)
                .orElseGet(() -> (int) Math.min(Arrays.stream(ends).max().orElse(0) + 1L, Integer.MAX_VALUE));
        Graph graph = InputFiles.blaming(file, () -> {
            Graph.Builder builder =
                    Graph.builder(nodes).directed(request.options().directed());
            for (int end = 0; end < ends.length; end += 2) {
                builder.add(ends[end], ends[end + 1]);
            }
            return builder.build();
        });
        return request.dataset(
                InputFiles.nameOf(path),
                graph,
                NodeIds.numbered(),
                parts.features
                        .filter(_ -> request.wantsFeatures())
                        .map(table -> Words.read(table, words -> features(words, nodes)))
                        .orElseGet(() -> Features.none(nodes)),
                parts.labels
                        .filter(_ -> request.wantsLabels())
                        .map(table -> Words.read(table, words -> labels(words, nodes)))
                        .orElseGet(Labels.None::new),
                parts.mask
                        .filter(_ -> request.wantsLabels())
                        .map(table -> Words.read(table, words -> split(words, nodes)))
                        .orElseGet(GivenSplit::new),
                new ArrayList<>());
    }

    /** The table whose name starts that of the edges, as {@code cora.mask} does {@code cora.2708.edge}; the longest such. */
    private static Optional<Path> beside(Path edges, String... endings) {
        Function<Path, String> stem = file -> InputFiles.plainName(file).replaceFirst("\\w+$", "");
        return InputFiles.list(edges.toAbsolutePath().resolveSibling(".").normalize()).stream()
                .filter(file -> InputFiles.endsIn(file, endings)
                        && InputFiles.plainName(edges).startsWith(stem.apply(file)))
                .max(Comparator.comparing(stem));
    }

    private static int countLines(Words words) {
        words.first();
        int lines = 1;
        while (words.next()) {
            lines++;
        }
        return lines;
    }

    /** Visits the current line and all that follow, which must be one for each node. */
    private static void forEachNode(Words words, int nodes, IntConsumer visit) {
        BitSet seen = new BitSet();
        do {
            int node = words.index(0, nodes - 1, "the node");
            if (seen.get(node)) {
                throw words.error("node " + node + " is listed twice (keep one line for each)");
            }
            seen.set(node);
            visit.accept(node);
        } while (words.next());
        if (seen.cardinality() < nodes) {
            throw words.error("the file ends without node " + seen.nextClearBit(0) + " (check that it is whole)");
        }
    }

    private static Features features(Words words, int nodes) {
        words.first();
        int width = words.filledWidth() - 1;
        float[] values = new float[words.elements(nodes, width)];
        FloatArrayList row = new FloatArrayList();
        forEachNode(words, nodes, node -> {
            words.requireWidth(width + 1, "the first has");
            row.clear();
            words.addFeatures(1, width + 1, row);
            row.getElements(0, values, node * width, width);
        });
        return Features.of(nodes, width, values);
    }

    /** A line is a class; or, if any line is longer, a count and then so many labels. */
    private static Labels labels(Words words, int nodes) {
        int[][] lines = new int[nodes][];
        words.first();
        forEachNode(
                words,
                nodes,
                node -> lines[node] = IntStream.range(1, Math.max(2, words.filledWidth()))
                        .map(column -> words.cell(column).equals("-1") && words.filledWidth() == 2
                                ? -1
                                : words.index(column, NumberedLabels.LARGEST_CLASS, "a label"))
                        .toArray());
        if (Stream.of(lines).allMatch(line -> line.length == 1)) {
            return NumberedLabels.classes(
                    Stream.of(lines).mapToInt(line -> line[0]).toArray());
        }
        int width = 1
                + Stream.of(lines)
                        .flatMapToInt(line -> Arrays.stream(line).skip(1))
                        .max()
                        .orElseThrow();
        float[] marks = new float[words.elements(nodes, width)];
        for (int node = 0; node < nodes; node++) {
            if (lines[node][0] != lines[node].length - 1) {
                throw words.error("node " + node + " counts " + lines[node][0] + " labels, but lists "
                        + (lines[node].length - 1) + " (check that the file is whole)");
            }
            for (int i = 1; i < lines[node].length; i++) {
                marks[node * width + lines[node][i]] = 1;
            }
        }
        return new Labels.Multi(marks, NumberedLabels.names(width));
    }

    private static GivenSplit split(Words words, int nodes) {
        GivenSplit split = new GivenSplit();
        words.first();
        forEachNode(words, nodes, node -> {
            words.requireWidth(2, "a node and its part are");
            GivenSplit.Part.named(words.cell(1)).ifPresent(part -> split.add(node, part, words::error));
        });
        return split;
    }
}
