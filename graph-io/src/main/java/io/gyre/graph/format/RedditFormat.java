package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DGL's Reddit: a folder with a SciPy matrix, and the nodes' features, labels and parts in a second archive. */
final class RedditFormat implements Format {
    private static final String DATA = "reddit_data.npz";

    @Override
    public boolean recognises(Path path) {
        return InputFiles.find(path, DATA).isPresent();
    }

    @Override
    public Stream<Path> companions(Path path) {
        return InputFiles.near(path, "reddit_\\w+\\.npz");
    }

    @Override
    public Dataset read(Path folder, Request request) {
        String layout = "DGL's Reddit";
        request.refuseColumnOptions(folder, layout);
        Path edges = InputFiles.find(folder, "reddit_graph.npz")
                .or(() -> InputFiles.find(folder, "reddit_self_loop_graph.npz"))
                .orElseGet(() -> InputFiles.required(folder, "reddit_graph.npz", layout));
        List<String> notes = new ArrayList<>();
        Graph graph = Npz.read(edges, npz -> new SparseMembers(npz, "").graph(request.options(), notes));
        int nodes = graph.nodes();
        return Npz.read(
                InputFiles.required(folder, DATA, layout),
                npz -> request.dataset(
                        InputFiles.nameOf(folder),
                        graph,
                        NodeIds.numbered(),
                        request.wantsFeatures() ? npz.array("feature").features(nodes) : Features.none(nodes),
                        request.wantsLabels() ? NumberedLabels.of(npz.array("label"), nodes) : new Labels.None(),
                        request.wantsLabels() ? split(npz.array("node_types"), nodes) : new GivenSplit(),
                        notes));
    }

    /** The parts are 1 to 3. */
    private static GivenSplit split(NpyArray types, int nodes) {
        GivenSplit split = new GivenSplit();
        GivenSplit.Part[] parts = GivenSplit.Part.values();
        int[] numbers = types.vector(nodes, 0, parts.length);
        IntStream.range(0, nodes)
                .filter(node -> numbers[node] > 0)
                .forEach(node -> split.add(node, parts[numbers[node] - 1], types::error));
        return split;
    }
}
