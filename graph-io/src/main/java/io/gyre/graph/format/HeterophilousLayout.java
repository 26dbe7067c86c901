package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The {@code .npz} layout of the heterophilous graphs of Platonov et al. 2023, which has several splits as masks. */
final class HeterophilousLayout {
    private static final String EDGES = "edges";
    private static final String FEATURES = "node_features";
    private static final String LABELS = "node_labels";
    private static final List<String> MASKS =
            Stream.of(GivenSplit.Part.values()).map(HeterophilousLayout::key).toList();

    private HeterophilousLayout() {}

    static boolean recognises(Npz npz) {
        return npz.has(EDGES) && npz.has(FEATURES);
    }

    static Dataset read(Path file, Npz npz, Request request) {
        request.refuseTableOptions(file, "an .npz file");
        boolean masked = MASKS.stream().anyMatch(npz::has);
        if (!masked) {
            request.refuseSplitNumber(file);
        }
        NpyArray matrix = npz.array(FEATURES);
        List<Integer> shape = matrix.shape();
        // Without a column, no bytes would vouch for the number of nodes.
        matrix.requireShape(shape.size() == 2 && !shape.contains(0), "(nodes, features), with at least one of each");
        int nodes = shape.getFirst();
        Labels labels = request.wantsLabels() && (masked || npz.has(LABELS))
                ? NumberedLabels.of(npz.array(LABELS), nodes)
                : new Labels.None();
        List<String> notes = new ArrayList<>();
        GivenSplit split = masked && (request.wantsLabels() || request.options().split() != null)
                ? split(npz, nodes, Objects.requireNonNullElse(request.options().split(), 0))
                : new GivenSplit();
        List<String> unused = npz.keys().stream()
                .filter(key -> !MASKS.contains(key)
                        && !List.of(EDGES, FEATURES, LABELS).contains(key))
                .toList();
        if (!unused.isEmpty()) {
            notes.add("members that are not used: " + Npz.listed(unused));
        }
        return request.dataset(
                InputFiles.nameOf(file),
                edges(npz.array(EDGES), nodes)
                        .directed(request.options().directed())
                        .build(),
                NodeIds.numbered(),
                request.wantsFeatures() ? matrix.features(nodes) : Features.none(nodes),
                labels,
                split,
                notes);
    }

    private static Graph.Builder edges(NpyArray edges, int nodes) {
        edges.requireShape(edges.shape().size() == 2 && edges.shape().getLast() == 2, "(edges, 2)");
        int[] ends = edges.integers(0, nodes - 1);
        Graph.Builder graph = Graph.builder(nodes);
        for (int end = 0; end < ends.length; end += 2) {
            graph.add(ends[end], ends[end + 1]);
        }
        return graph;
    }

    private static GivenSplit split(Npz npz, int nodes, int number) {
        NpyArray train = npz.array(MASKS.getFirst());
        List<Integer> shape = train.shape();
        train.requireShape(
                shape.equals(List.of(nodes)) || (shape.size() == 2 && shape.getFirst() > 0 && shape.getLast() == nodes),
                "(splits, " + nodes + ")");
        int splits = shape.size() == 2 ? shape.getFirst() : 1;
        if (number < 0 || number >= splits) {
            throw train.error("--split " + number + " is out of range (use 0 to " + (splits - 1) + ")");
        }
        GivenSplit split = new GivenSplit();
        for (GivenSplit.Part part : GivenSplit.Part.values()) {
            NpyArray masks = npz.array(key(part));
            masks.requireShape(masks.shape().equals(shape), NpyHeader.tuple(shape) + ", as the training masks have");
            masks.forEachInteger(0, 1, (place, value) -> {
                if (value == 1 && place / nodes == number) {
                    split.add((int) (place % nodes), part, masks::error);
                }
            });
        }
        return split;
    }

    private static String key(GivenSplit.Part part) {
        return switch (part) {
            case TRAIN -> "train_masks";
            case VALID -> "val_masks";
            case TEST -> "test_masks";
        };
    }
}
