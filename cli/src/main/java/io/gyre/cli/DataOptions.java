package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.download.OgbDownloads;
import io.gyre.models.TrainedModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which data to open, and how to read it. */
final class DataOptions {
    @Option(
            names = "--data",
            paramLabel = "D",
            description =
                    "A file or folder; ogbn-arxiv, ogbn-products or ogbn-proteins; or synthetic:small, arxiv, reddit, products or wide.")
    @Nullable
    String data;

    @Option(names = "--edges", paramLabel = "FILE", description = "An edge table as CSV or Parquet, instead of --data.")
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
            description = "The feature columns (default: all others), or a .npy file with a row for each node.")
    List<String> features = new ArrayList<>();

    @Option(names = "--ignore", paramLabel = "COLUMN", split = ",", description = "Columns that are not features.")
    List<String> ignore = new ArrayList<>();

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns whose numbers are codes, not amounts.")
    List<String> categorical = new ArrayList<>();

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "How the tables write numbers (default: as they show).")
    LoadOptions.@Nullable Decimal decimal;

    @Option(
            names = "--split-by",
            paramLabel = "COLUMN",
            description =
                    "A column of dates or numbers: the earliest 60%% of labelled nodes train, and the latest 20%% test.")
    @Nullable
    String splitBy;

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
        return open(base, console, this::read);
    }

    boolean isNamed() {
        return data != null || edges != null || nodes != null;
    }

    /** The same for data that another option names. */
    Dataset open(LoadOptions base, Console console, Function<LoadOptions, Dataset> reader) {
        LoadOptions options = new LoadOptions(
                base.directed() || directed,
                base.weighted() || weighted,
                unknownNodes != null ? unknownNodes : base.unknownNodes(),
                source != null ? source : base.source(),
                target != null ? target : base.target(),
                weight != null ? weight : base.weight(),
                id != null ? id : base.id(),
                label != null ? label : base.label(),
                features.isEmpty() || featureFile().isPresent() ? base.features() : features,
                ignore,
                Stream.concat(base.categorical().stream(), categorical.stream()).toList(),
                base.featureColumns(),
                featureFile().orElse(null),
                decimal,
                split != null ? split : base.split(),
                splitBy,
                base.labelled());
        if (data != null && OgbDownloads.isName(data)) {
            download(data, console);
        }
        Dataset opened = console.busy("reading", () -> reader.apply(options));
        opened.notes().forEach(console::note);
        return opened;
    }

    private static void download(String name, Console console) {
        try (Progress progress = console.progress("downloading", Progress.UNKNOWN)) {
            var _ = OgbDownloads.fromEnvironment().fetch(name, (bytes, total) -> {
                progress.resize(total < 0 ? Progress.UNKNOWN : total >> 20);
                progress.stepTo(bytes >> 20, "MB");
            });
        }
    }

    private Optional<Path> featureFile() {
        List<String> files = features.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".npy"))
                .toList();
        if (!files.isEmpty() && features.size() > 1) {
            throw new InputException("--features takes either columns or one .npy file");
        }
        return files.stream().findAny().map(Path::of);
    }

    /** Opens the data as the model's own was, and says what is new to the model. */
    Dataset openFor(TrainedModel model, Console console) {
        Dataset opened = open(model.loadOptions(), console);
        model.notes(opened).forEach(console::note);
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

    /** The file, if the data is one in Gyre's own format. */
    Optional<Path> converted() {
        return Optional.ofNullable(data)
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".gyre"))
                .map(Path::of);
    }

    /** The files and folders that were named. */
    Stream<Path> paths() {
        return Stream.of(
                        Stream.ofNullable(data).map(Path::of),
                        Stream.ofNullable(edges),
                        Stream.ofNullable(nodes),
                        featureFile().stream())
                .flatMap(paths -> paths);
    }
}
