package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.NodeIds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A data set in one {@code .npz} file, whose layout is told by the names of its members. */
final class NpzFormat implements Format {
    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(path) && InputFiles.endsIn(path, ".npz");
    }

    @Override
    public boolean mayNumberSplits() {
        return true;
    }

    @Override
    public Dataset read(Path file, Request request) {
        return Npz.read(file, npz -> {
            if (HeterophilousLayout.recognises(npz)) {
                return HeterophilousLayout.read(file, npz, request);
            }
            request.refuseSplitNumber(file);
            if (BenchmarkLayout.recognises(npz)) {
                return BenchmarkLayout.read(file, npz, request);
            }
            if (npz.has("src_li")) {
                return qgtc(file, npz, request);
            }
            if (npz.has("format")) {
                request.refuseColumnOptions(file, "an .npz file");
                List<String> notes = new ArrayList<>();
                return request.structure(
                        InputFiles.nameOf(file),
                        new SparseMembers(npz, "").graph(request.options(), notes),
                        NodeIds.numbered(),
                        notes);
            }
            throw npz.error("that is no known layout (save edges and node_features, or a SciPy matrix with save_npz)");
        });
    }

    /** QGTC's: the edges' sources and targets, and perhaps the number of nodes. */
    private static Dataset qgtc(Path file, Npz npz, Request request) {
        request.refuseTableOptions(file, "QGTC's .npz file");
        int given = npz.has("num_nodes") ? npz.array("num_nodes").vector(1, 1, Graph.MOST_NODES)[0] : 0;
        int largest = given > 0 ? given - 1 : Graph.MOST_NODES - 1;
        int[] sources = npz.array("src_li").integers(0, largest);
        int[] targets = npz.array("dst_li").vector(sources.length, 0, largest);
        int nodes = Math.max(
                given,
                IntStream.concat(Arrays.stream(sources), Arrays.stream(targets))
                                .max()
                                .orElse(-1)
                        + 1);
        if (nodes == 0) {
            throw npz.error("it has no edge (check that it was written completely)");
        }
        Graph.Builder graph = Graph.builder(nodes).directed(request.options().directed());
        IntStream.range(0, sources.length).forEach(edge -> graph.add(sources[edge], targets[edge]));
        return request.structure(InputFiles.nameOf(file), graph.build(), NodeIds.numbered(), List.of());
    }
}
