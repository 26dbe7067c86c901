package io.gyre.graph.format;

import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.LoadOptions.UnknownNodes;

/**
 * What {@link io.gyre.graph.Datasets} asks of a reader or a generator.
 *
 * @param structureOnly features, labels and the split may be skipped
 */
public record Request(LoadOptions options, boolean structureOnly) {
    public boolean wantsFeatures() {
        return !structureOnly;
    }

    public boolean wantsLabels() {
        return !structureOnly && options.labelled();
    }

    /** For data with neither named columns nor weights; the kind is such as "an OGB folder". */
    public void refuseTableOptions(Object source, String kind) {
        refuse(options.weighted(), "--weighted", source, kind + ", which has no edge weights");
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

    private static void refuse(boolean given, String option, Object source, String kind) {
        if (given) {
            throw new InputException(source + ": " + option + " does not apply to " + kind + " (leave it out)");
        }
    }
}
