package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.NodeIds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A square sparse matrix in Matrix Market's coordinate format. The entry i, j is the edge from i to j. */
final class MatrixMarketFormat implements Format {
    private static final Pattern BANNER = Pattern.compile(
            "%%?matrixmarket matrix coordinate (pattern|real|double|integer) (general|symmetric|skew-symmetric)");

    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(path)
                && (InputFiles.endsIn(path, ".mtx")
                        || InputFiles.start(path, 16).contains("%MatrixMarket"));
    }

    @Override
    public Dataset read(Path file, Request request) {
        request.refuseColumnOptions(file, "a Matrix Market file");
        List<String> notes = new ArrayList<>();
        Graph graph = Words.read(file, words -> graph(words, request, notes));
        return request.structure(InputFiles.nameOf(file), graph, NodeIds.fromOne(), notes);
    }

    private static Graph graph(Words words, Request request, List<String> notes) {
        words.nextLine();
        String first =
                IntStream.range(0, words.filledWidth()).mapToObj(words::cell).collect(Collectors.joining(" "));
        Matcher banner = BANNER.matcher(first.toLowerCase(Locale.ROOT));
        if (!banner.matches()) {
            throw words.error("it starts with " + Rows.quote(first.replaceFirst("^%+MatrixMarket ", ""))
                    + " (use the banner of a coordinate matrix of pattern, real or integer values)");
        }
        boolean valued = !banner.group(1).equals("pattern");
        String symmetry = banner.group(2);
        if (!valued && request.options().weighted()) {
            throw words.error("a pattern has no edge weights (leave out --weighted)");
        }
        words.next();
        words.requireWidth(3, "the rows, columns and entries are");
        int nodes = words.count(0, "the number of rows");
        if (nodes == 0 || words.count(1, "the number of columns") != nodes) {
            throw words.error(
                    "the matrix is " + nodes + " x " + words.cell(1) + " (a graph's is square, and not empty)");
        }
        int entries = words.count(2, "the number of entries");
        ValuedEdges edges = new ValuedEdges(nodes, request.options());
        for (int entry = 0; entry < entries; entry++) {
            if (!words.next()) {
                throw words.error(
                        "the file ends after " + entry + " of " + entries + " entries (copy or download it again)");
            }
            words.requireWidth(valued ? 3 : 2, "an entry has");
            int row = words.nodeFromOne(0, nodes);
            int column = words.nodeFromOne(1, nodes);
            float value = valued ? words.edgeValue(2, request.options().weighted()) : 1;
            edges.add(row, column, value);
            if (row != column && !symmetry.equals("general")) {
                edges.add(column, row, symmetry.equals("symmetric") ? value : -value);
            }
        }
        if (words.next()) {
            throw words.error("there are more than the " + entries + " entries that the header gives (correct it)");
        }
        return edges.build(notes);
    }
}
