package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the format of a path for {@link io.gyre.graph.Datasets}, which is the way to call it. */
public final class Formats {
    /** Tables come last, because any file that nothing else claims is read as an edge list. A folder with tables is theirs. */
    private static final List<Format> ALL = List.of(
            new GyreFormat(),
            new OgbFormat(),
            new OgbBinaryFormat(),
            new SaintFormat(),
            new RedditFormat(),
            new NeutronFormat(),
            new LinqsFormat(),
            new IndptrFormat(),
            new NpzFormat(),
            new MatrixMarketFormat(),
            new MetisFormat(),
            new TableFormat());

    private Formats() {}

    public static Dataset read(Path given, Request request) {
        Path path = resolve(given);
        Format format = formatOf(path)
                .orElseThrow(() -> new InputException(
                        Files.isDirectory(path)
                                ? path
                                        + ": the folder has neither edges.csv, nor a layout that Gyre knows, nor just one file"
                                        + " (name the graph's file itself, or use --edges and --nodes)"
                                : path + ": no such file or folder (check the path)"));
        if (!format.mayNumberSplits()) {
            request.refuseSplitNumber(path);
        }
        Dataset data = format.read(path, request);
        return format instanceof TableFormat ? data : withFeatureFile(data, request);
    }

    public static List<Path> files(Path given) {
        Path path = resolve(given);
        return Stream.concat(
                        Stream.of(path).filter(Files::isRegularFile),
                        formatOf(path).stream().flatMap(format -> format.companions(path)))
                .filter(Files::exists)
                .distinct()
                .toList();
    }

    private static Optional<Format> formatOf(Path path) {
        return TableFormat.holdsTables(path)
                ? Optional.of(ALL.getLast())
                : ALL.stream().filter(format -> format.recognises(path)).findFirst();
    }

    /** A folder of no known layout stands for its only file. */
    private static Path resolve(Path path) {
        if (!Files.isDirectory(path) || formatOf(path).isPresent()) {
            return path;
        }
        List<Path> entries = InputFiles.list(path).stream()
                .filter(entry -> !InputFiles.plainName(entry).matches("(readme|licen[cs]e).*|.*\\.warp4"))
                .toList();
        return entries.stream().map(IndptrFormat::stem).distinct().count() == 1
                        && Files.isRegularFile(entries.getFirst())
                ? entries.getFirst()
                : path;
    }

    public static Dataset readTables(Path edges, @Nullable Path nodes, Request request) {
        request.refuseSplitNumber(edges);
        return TableFormat.read(InputFiles.nameOf(edges), edges, nodes, request);
    }

    /** The data with the features of the request's matrix, if it has one. */
    public static Dataset withFeatureFile(Dataset data, Request request) {
        Path file = request.options().featureFile();
        return file == null || !request.wantsFeatures() ? data : new FeatureFile(file).attachTo(data);
    }

    public static Features readMatrix(Path file) {
        return new FeatureFile(file).read();
    }
}
