package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    public static Dataset read(Path path, Request request) {
        for (Format format : TableFormat.holdsTables(path) ? List.of(ALL.getLast()) : ALL) {
            if (format.recognises(path)) {
                if (!format.mayNumberSplits()) {
                    request.refuseSplitNumber(path);
                }
                return format instanceof TableFormat
                        ? format.read(path, request)
                        : withFeatureFile(format.read(path, request), request);
            }
        }
        if (!Files.isDirectory(path)) {
            throw new InputException(path + ": no such file or folder (check the path)");
        }
        List<Path> entries = InputFiles.list(path).stream()
                .filter(entry -> !InputFiles.plainName(entry).matches("(readme|licen[cs]e).*|.*\\.warp4"))
                .toList();
        if (entries.stream().map(IndptrFormat::stem).distinct().count() == 1
                && Files.isRegularFile(entries.getFirst())) {
            return read(entries.getFirst(), request);
        }
        throw new InputException(
                path + ": the folder has neither edges.csv, nor a layout that Gyre knows, nor just one file"
                        + " (name the graph's file itself, or use --edges and --nodes)");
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
