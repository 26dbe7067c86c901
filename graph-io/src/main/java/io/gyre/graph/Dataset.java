package io.gyre.graph;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph with all that is known about its nodes.
 *
 * @param split the split that came with the data; it holds labelled nodes only
 * @param roles one for each column of the node table; empty for data without one
 * @param options how the data was read, which a model trained on it remembers
 * @param notes what the user should be told about how the data was read, one sentence each
 */
public record Dataset(
        String name,
        Graph graph,
        NodeIds ids,
        Features features,
        Labels labels,
        Optional<Split> split,
        List<Role> roles,
        LoadOptions options,
        List<String> notes) {

    /** What a column of the node table was read as. */
    public record Role(String column, Use use) {}

    /** See {@link Role}. */
    public enum Use {
        ID,
        LABEL,
        SPLIT,
        FEATURE,
        UNUSED
    }

    public Dataset {
        notes = List.copyOf(notes);
        roles = List.copyOf(roles);
        int nodes = graph.nodes();
        requireRows(name, "features", features.rows(), nodes);
        requireRows(
                name,
                "labels",
                switch (labels) {
                    case Labels.None _ -> nodes;
                    case Labels.Classes single -> single.classes().length;
                    case Labels.Multi multi ->
                        multi.values().length / multi.names().size();
                },
                nodes);
        for (int[] part : split.map(given -> List.of(given.train(), given.valid(), given.test()))
                .orElse(List.of())) {
            for (int node : part) {
                if (node >= nodes) {
                    throw new InputException(name + ": the split lists node " + node
                            + ", but nodes are numbered from 0 to " + (nodes - 1));
                }
                if (!labels.known(node)) {
                    throw new InputException(name + ": the split lists node " + ids.get(node)
                            + ", which has no label (label it or leave it out)");
                }
            }
        }
    }

    /** A data set built in memory, with numbered nodes and no split. */
    public static Dataset of(Graph graph, Features features, Labels labels) {
        LoadOptions options =
                LoadOptions.defaults().withDirected(graph.directed()).withWeighted(graph.weights() != null);
        return new Dataset(
                "graph", graph, NodeIds.numbered(), features, labels, Optional.empty(), List.of(), options, List.of());
    }

    /** The split that came with the data, or else the {@link Split#stratified} one of this seed; empty without labels. */
    public Split splitOr(long seed) {
        if (labels instanceof Labels.None || IntStream.range(0, graph.nodes()).noneMatch(labels::known)) {
            return new Split(new int[0], new int[0], new int[0]);
        }
        return split.orElseGet(() -> Split.stratified(labels, graph.nodes(), seed));
    }

    public Dataset withSplit(Split split) {
        return new Dataset(name, graph, ids, features, labels, Optional.of(split), roles, options, notes);
    }

    /** The split goes with the old labels. */
    public Dataset withLabels(Labels labels) {
        return new Dataset(name, graph, ids, features, labels, Optional.empty(), roles, options, notes);
    }

    public Dataset withFeatures(Features features) {
        return new Dataset(name, graph, ids, features, labels, split, roles, options, notes);
    }

    public Dataset withNote(String note) {
        return new Dataset(
                name,
                graph,
                ids,
                features,
                labels,
                split,
                roles,
                options,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    /** If so, the features are taken to have units of their own. */
    public boolean hasNodeTable() {
        return !roles.isEmpty();
    }

    private static void requireRows(String name, String what, int rows, int nodes) {
        if (rows != nodes) {
            throw new InputException(name + ": the graph has " + nodes + " nodes, but there are " + what + " for "
                    + rows + " (give one row for each node)");
        }
    }
}
