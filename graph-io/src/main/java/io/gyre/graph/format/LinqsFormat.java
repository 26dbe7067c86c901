package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The LINQS citation graphs. A line of {@code NAME.content} is an id, features and a class. A line of {@code NAME.cites} is
 * the cited paper and then the citing one, which is the edge's source.
 */
final class LinqsFormat implements Format {
    @Override
    public boolean recognises(Path path) {
        return Files.isDirectory(path)
                ? InputFiles.list(path).stream().anyMatch(entry -> InputFiles.endsIn(entry, ".content"))
                : Files.exists(path)
                        && InputFiles.endsIn(path, ".content", ".cites")
                        && beside(path, ".content").isPresent();
    }

    private static Optional<Path> beside(Path file, String ending) {
        return InputFiles.find(
                file.toAbsolutePath().resolveSibling("."),
                InputFiles.plainName(file).replaceFirst("\\.\\w+$", ending));
    }

    @Override
    public Stream<Path> companions(Path path) {
        return InputFiles.near(path, ".*\\.(content|cites)");
    }

    @Override
    public Dataset read(Path path, Request request) {
        request.allowingUnknownNodes().refuseTableOptions(path, "LINQS files");
        Path content = Files.isDirectory(path)
                ? InputFiles.only(path, ".content").orElseThrow()
                : beside(path, ".content").orElseThrow();
        Path cites = beside(content, ".cites")
                .orElseThrow(
                        () -> new InputException(content + ": has no .cites file of its name beside it (copy both)"));
        NodeIndex index = new NodeIndex();
        FloatArrayList values = new FloatArrayList();
        ClassColumn classes = new ClassColumn();
        int width = Words.read(content, words -> readContent(words, index, values, classes));
        List<String> notes = new ArrayList<>();
        Graph graph = Words.read(cites, words -> readCitations(words, index, request.options(), notes));
        int nodes = graph.nodes();
        values.size(Features.elements(nodes, width));
        return request.dataset(
                InputFiles.nameOf(path),
                graph,
                index.ids(),
                Features.of(nodes, width, values.toFloatArray()),
                classes.toLabels(nodes, notes),
                new GivenSplit(),
                notes);
    }

    /** Returns the number of features. */
    private static int readContent(Words words, NodeIndex index, FloatArrayList values, ClassColumn classes) {
        words.first();
        int width = Math.max(2, words.filledWidth());
        do {
            words.requireWidth(width, "an id, features and a class take");
            if (index.find(words.text(0)) != NodeIndex.UNKNOWN) {
                throw words.error(
                        "the paper " + Rows.quote(words.cell(0)) + " is listed twice (keep one line for each)");
            }
            index.add(words.cell(0));
            words.elements(index.size(), width);
            words.addFeatures(1, width - 1, values);
            classes.add(words.text(width - 1));
        } while (words.next());
        return width - 2;
    }

    private static Graph readCitations(Words words, NodeIndex index, LoadOptions options, List<String> notes) {
        int listed = index.size();
        boolean drops = options.unknownNodes() == LoadOptions.UnknownNodes.DROP;
        IntArrayList ends = new IntArrayList();
        words.first();
        do {
            words.requireWidth(2, "a citation has");
            List<String> ids = List.of(words.text(1), words.text(0));
            if (!drops || ids.stream().allMatch(id -> index.find(id) != NodeIndex.UNKNOWN)) {
                ids.forEach(id -> ends.add(index.find(id) == NodeIndex.UNKNOWN ? index.add(id) : index.find(id)));
            }
        } while (words.next());
        if (index.size() > listed) {
            notes.add("papers added, with zero features and no label, because only citations name them: "
                    + (index.size() - listed));
        }
        int[] renumbered = index.sortFrom(listed);
        Graph.Builder graph = Graph.builder(index.size()).directed(options.directed());
        for (int end = 0; end < ends.size(); end += 2) {
            graph.add(renumbered[ends.getInt(end)], renumbered[ends.getInt(end + 1)]);
        }
        return graph.build();
    }
}
