package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.LoadOptions.UnknownNodes;
import io.gyre.graph.NodeIds;
import io.gyre.graph.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What {@link io.gyre.graph.Datasets} asks of a reader or a generator.
 *
 * @param structureOnly features, labels and the split may be skipped
 */
public record Request(LoadOptions options, boolean structureOnly) {
    static final String UNUSED_WEIGHTS = "the edges have weights, which are used only with --weighted";

    public boolean wantsFeatures() {
        return !structureOnly;
    }

    public boolean wantsLabels() {
        return !structureOnly && options.labelled();
    }

    /** For data with neither named columns nor weights; the kind is such as "an OGB folder". */
    public void refuseTableOptions(Object source, String kind) {
        refuse(options.weighted(), "--weighted", source, kind + ", which has no edge weights");
        refuseColumnOptions(source, kind);
    }

    /** For data without named columns. */
    void refuseColumnOptions(Object source, String kind) {
        refuse(options.source() != null, "--source", source, kind);
        refuse(options.target() != null, "--target", source, kind);
        refuse(options.weight() != null, "--weight", source, kind);
        refuse(options.decimal() != null, "--decimal", source, kind);
        refuseNodeTableOptions(source, kind);
    }

    public void refuseSplitNumber(Object source) {
        refuse(options.split() != null, "--split", source, "data without numbered splits");
    }

    void refuseNodeTableOptions(Object source, String kind) {
        refuse(options.id() != null, "--id", source, kind);
        refuse(options.label() != null, "--label", source, kind);
        refuse(!options.features().isEmpty(), "--features", source, kind);
        refuse(!options.ignore().isEmpty(), "--ignore", source, kind);
        refuse(!options.categorical().isEmpty(), "--categorical", source, kind);
        refuse(options.splitBy() != null, "--split-by", source, kind);
        refuse(options.unknownNodes() != UnknownNodes.REFUSE, "--unknown-nodes", source, kind);
    }

    /** For the checks of a format that takes that option. */
    Request allowingUnknownNodes() {
        return new Request(options.withUnknownNodes(UnknownNodes.REFUSE), structureOnly);
    }

    /** A data set without a node table. */
    Dataset dataset(
            String name,
            Graph graph,
            NodeIds ids,
            Features features,
            Labels labels,
            GivenSplit split,
            List<String> notes) {
        List<String> all = new ArrayList<>(notes);
        Optional<Split> given = wantsLabels() ? split.toSplit(labels, all) : Optional.empty();
        return new Dataset(
                name, graph, ids, features, wantsLabels() ? labels : new Labels.None(), given, List.of(), options, all);
    }

    /** The same with nothing but edges. */
    Dataset structure(String name, Graph graph, NodeIds ids, List<String> notes) {
        return dataset(name, graph, ids, Features.none(graph.nodes()), new Labels.None(), new GivenSplit(), notes);
    }

    private static void refuse(boolean given, String option, Object source, String kind) {
        if (given) {
            throw new InputException(source + ": " + option + " does not apply to " + kind + " (leave it out)");
        }
    }
}
