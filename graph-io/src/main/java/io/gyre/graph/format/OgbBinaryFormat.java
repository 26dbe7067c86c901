package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The binary layout of the Open Graph Benchmark's node data sets: {@code raw/data.npz}, beside the usual split. */
final class OgbBinaryFormat implements Format {
    private static final String DATA = "data.npz";

    @Override
    public boolean recognises(Path path) {
        return InputFiles.find(path.resolve("raw"), DATA).isPresent();
    }

    @Override
    public Stream<Path> companions(Path path) {
        return new OgbFormat().companions(path);
    }

    @Override
    public Dataset read(Path folder, Request request) {
        request.refuseTableOptions(folder, "an OGB folder");
        Path raw = folder.resolve("raw");
        return Npz.read(InputFiles.required(raw, DATA, OgbFormat.LAYOUT), npz -> {
            int nodes = npz.array("num_nodes_list").vector(1, 1, Graph.MOST_NODES)[0];
            Features features = request.wantsFeatures() && npz.has("node_feat")
                    ? npz.array("node_feat").features(nodes)
                    : Features.none(nodes);
            return request.dataset(
                    InputFiles.nameOf(folder),
                    graph(npz, nodes).directed(request.options().directed()).build(),
                    NodeIds.numbered(),
                    features,
                    InputFiles.find(raw, "node-label.npz")
                            .filter(_ -> request.wantsLabels())
                            .map(file -> Npz.read(file, labels -> NumberedLabels.of(labels.array("node_label"), nodes)))
                            .orElseGet(Labels.None::new),
                    request.wantsLabels() ? OgbFormat.split(folder.resolve("split"), nodes) : new GivenSplit(),
                    npz.has("edge_feat") ? List.of("the edge features are not used") : List.of());
        });
    }

    private static Graph.Builder graph(Npz npz, int nodes) {
        int edges = npz.array("num_edges_list").vector(1, 0, Integer.MAX_VALUE)[0];
        NpyArray index = npz.array("edge_index");
        index.requireShape(index.shape().equals(List.of(2, edges)), "(2, " + edges + "), as num_edges_list says");
        int[] ends = index.integers(0, nodes - 1);
        Graph.Builder graph = Graph.builder(nodes);
        IntStream.range(0, edges).forEach(edge -> graph.add(ends[edge], ends[edges + edge]));
        return graph;
    }
}
