package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.NodeIds;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** METIS's graph file: a header, and then a line of neighbours for each node, which is blank for an isolated one. */
final class MetisFormat implements Format {
    /** @param skipped the words before a node's neighbours: its size and its weights */
    private record Head(int nodes, long entries, int skipped, boolean valued) {}

    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(path) && InputFiles.endsIn(path, ".graph", ".metis");
    }

    @Override
    public Dataset read(Path file, Request request) {
        request.refuseColumnOptions(file, "a METIS file");
        List<String> notes = new ArrayList<>();
        Graph graph = Words.read(file, words -> graph(words, head(words, request, notes), request, notes));
        return request.structure(InputFiles.nameOf(file), graph, NodeIds.fromOne(), notes);
    }

    private static Head head(Words words, Request request, List<String> notes) {
        words.first();
        String code = words.cell(2);
        if (words.filledWidth() < 2
                || words.filledWidth() > 4
                || !code.matches("[01]{0,3}")
                || words.cell(0).equals("0")) {
            throw words.error(
                    "this is not METIS's header of nodes, edges and a code such as 001 (if it is an edge list, rename it to .txt)");
        }
        String flags = "0".repeat(3 - code.length()) + code;
        int weights =
                flags.charAt(1) == '0' ? 0 : words.filledWidth() < 4 ? 1 : words.count(3, "the number of node weights");
        Head head = new Head(
                words.count(0, "the number of nodes"),
                2L * words.count(1, "the number of edges"),
                flags.charAt(0) - '0' + weights,
                flags.charAt(2) == '1');
        if (request.options().weighted() && !head.valued) {
            throw words.error("the file has no edge weights (leave out --weighted)");
        }
        if (head.skipped > 0) {
            notes.add("the nodes' sizes and weights are not used");
        }
        return head;
    }

    private static Graph graph(Words words, Head head, Request request, List<String> notes) {
        ValuedEdges edges = new ValuedEdges(head.nodes, request.options());
        int step = head.valued ? 2 : 1;
        int node = 0;
        long entries = 0;
        // Every edge is listed at both ends, so these terms cancel.
        long imbalance = 0;
        while (node < head.nodes && words.nextLine()) {
            if (words.isComment()) {
                continue;
            }
            if (words.filledWidth() < head.skipped || (words.filledWidth() - head.skipped) % step != 0) {
                throw words.error("the line has " + words.filledWidth()
                        + " words, which do not fit the header's code (correct one of them)");
            }
            for (int column = head.skipped; column < words.filledWidth(); column += step, entries++) {
                int neighbor = words.nodeFromOne(column, head.nodes);
                edges.add(
                        neighbor,
                        node,
                        head.valued
                                ? words.edgeValue(column + 1, request.options().weighted())
                                : 1);
                imbalance += hash(node, neighbor) - hash(neighbor, node);
            }
            node++;
        }
        // An editor may drop the last line end, and with it the blank line of one isolated node.
        if (node < head.nodes - 1 || words.next() || entries != head.entries) {
            throw words.error("the lines do not hold the header's " + head.nodes + " nodes and " + head.entries / 2
                    + " edges (check that the file is whole, and has a blank line for each isolated node)");
        }
        if (imbalance != 0) {
            throw words.error("some edge is listed at only one of its ends (check that the file is whole)");
        }
        return edges.build(notes);
    }

    private static long hash(int from, int to) {
        return HashCommon.murmurHash3(((long) from << Integer.SIZE) | to);
    }
}
