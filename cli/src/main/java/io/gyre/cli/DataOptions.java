package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which data to open, and how to read it. */
final class DataOptions {
    @Option(
            names = "--data",
            paramLabel = "D",
            description = "A file or folder, or synthetic:small, arxiv, reddit, products or wide.")
    @Nullable
    String data;

    @Option(names = "--edges", paramLabel = "FILE", description = "An edge table, instead of --data.")
    @Nullable
    Path edges;

    @Option(names = "--nodes", paramLabel = "FILE", description = "The node table that goes with --edges.")
    @Nullable
    Path nodes;

    @Option(names = "--directed", description = "Add no reverse edges: a,b means that b aggregates from a.")
    boolean directed;

    @Option(names = "--weighted", description = "Use the edge weights.")
    boolean weighted;

    @Option(names = "--source", paramLabel = "COLUMN", description = "The edge table's column of sources.")
    @Nullable
    String source;

    @Option(names = "--target", paramLabel = "COLUMN", description = "The edge table's column of targets.")
    @Nullable
    String target;

    @Option(names = "--weight", paramLabel = "COLUMN", description = "The edge table's column of weights.")
    @Nullable
    String weight;

    @Option(names = "--id", paramLabel = "COLUMN", description = "The node table's column of ids.")
    @Nullable
    String id;

    @Option(names = "--label", paramLabel = "COLUMN", description = "The node table's column of classes.")
    @Nullable
    String label;

    @Option(
            names = "--features",
            paramLabel = "COLUMN",
            split = ",",
            description = "The feature columns (default: all others).")
    @Nullable
    List<String> features;

    @Option(
            names = "--unknown-nodes",
            paramLabel = "add|drop",
            description = "What to do with an edge to an id that the node table lacks.")
    LoadOptions.@Nullable UnknownNodes unknownNodes;

    @Option(
            names = "--split",
            paramLabel = "N",
            description = "Which of the splits in an .npz file to use (default: 0).")
    @Nullable
    Integer split;

    /** Opens the data with the options that were given, and those of {@code base} for the rest. */
    Dataset open(LoadOptions base, Console console) {
        LoadOptions options = new LoadOptions(
                base.directed() || directed,
                base.weighted() || weighted,
                unknownNodes != null ? unknownNodes : base.unknownNodes(),
                source != null ? source : base.source(),
                target != null ? target : base.target(),
                weight != null ? weight : base.weight(),
                id != null ? id : base.id(),
                label != null ? label : base.label(),
                features != null ? features : base.features(),
                split != null ? split : base.split(),
                base.labelled());
        Dataset opened = console.busy("reading", () -> read(options));
        opened.notes().forEach(console::note);
        return opened;
    }

    private Dataset read(LoadOptions options) {
        if (data != null && edges == null && nodes == null) {
            return Datasets.open(data, options);
        }
        if (data == null && edges != null) {
            return Datasets.tables(edges, nodes, options);
        }
        throw new InputException("name the data with either --data, or --edges and --nodes");
    }

    /** The files and folders that were named. */
    Stream<Path> paths() {
        return Stream.of(Stream.ofNullable(data).map(Path::of), Stream.ofNullable(edges), Stream.ofNullable(nodes))
                .flatMap(paths -> paths);
    }
}
