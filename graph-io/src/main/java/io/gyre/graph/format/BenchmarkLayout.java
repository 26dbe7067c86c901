package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code .npz} layout of gnn-benchmark (Shchur et al. 2018). The graph is taken whole, as it is stored. */
final class BenchmarkLayout {
    private BenchmarkLayout() {}

    static boolean recognises(Npz npz) {
        return npz.has("adj_indptr");
    }

    static Dataset read(Path file, Npz npz, Request request) {
        request.refuseColumnOptions(file, "an .npz file");
        List<String> notes = new ArrayList<>();
        Graph graph = new SparseMembers(npz, "adj_").graph(request.options(), notes);
        int nodes = graph.nodes();
        return request.dataset(
                InputFiles.nameOf(file),
                graph,
                names(npz, "node_names", nodes, nodes, notes)
                        .<NodeIds>map(ids -> ids::get)
                        .orElse(NodeIds.numbered()),
                request.wantsFeatures() ? features(npz, nodes) : Features.none(nodes),
                request.wantsLabels() ? labels(npz, nodes, notes) : new Labels.None(),
                new GivenSplit(),
                notes);
    }

    private static Features features(Npz npz, int nodes) {
        if (npz.has("attr_data")) {
            return new SparseMembers(npz, "attr_").dense(nodes);
        }
        return npz.has("attr_matrix") ? npz.array("attr_matrix").features(nodes) : Features.none(nodes);
    }

    private static Labels labels(Npz npz, int nodes, List<String> notes) {
        Labels labels;
        if (npz.has("labels_data")) {
            Features marks = new SparseMembers(npz, "labels_").dense(nodes);
            labels = InputFiles.blaming(
                    npz.file(), () -> new Labels.Multi(marks.values(), NumberedLabels.names(marks.columns())));
        } else {
            labels = npz.has("labels") ? NumberedLabels.of(npz.array("labels"), nodes) : new Labels.None();
        }
        int count = labels.names().size();
        return names(npz, "class_names", count, labels instanceof Labels.Classes ? Integer.MAX_VALUE : count, notes)
                .map(names -> switch (labels) {
                    case Labels.Classes single -> new Labels.Classes(single.classes(), names);
                    case Labels.Multi multi -> new Labels.Multi(multi.values(), names);
                    case Labels.None _ -> labels;
                })
                .orElse(labels);
    }

    private static Optional<List<String>> names(Npz npz, String key, int least, int most, List<String> notes) {
        if (!npz.has(key)) {
            return Optional.empty();
        }
        NpyArray array = npz.array(key);
        List<String> names = array.holdsText() ? array.texts() : List.of();
        if (names.size() < least
                || names.size() > most
                || names.contains("")
                || Set.copyOf(names).size() < names.size()) {
            notes.add(key + " is not used: it is pickled, or is not a different text for each");
            return Optional.empty();
        }
        return Optional.of(names);
    }
}
