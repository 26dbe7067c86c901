package io.gyre.graph;

import io.gyre.graph.download.OgbDownloads;
import io.gyre.graph.format.Formats;
import io.gyre.graph.format.Request;
import io.gyre.graph.format.TableBuilder;
import io.gyre.graph.synthetic.Synthetic;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens data sets. Whatever is wrong with the data or the options is an {@link InputException}. */
public final class Datasets {
    private Datasets() {}

    /** Opens a file or folder in any supported format, with the default options. */
    public static Dataset open(Path path) {
        return open(path, LoadOptions.defaults());
    }

    /** Opens a file or folder in any supported format. */
    public static Dataset open(Path path, LoadOptions options) {
        return withinHeap(path, () -> Formats.read(path, new Request(options, false)));
    }

    /** Opens a path, {@link OgbDownloads downloads} a data set such as {@code ogbn-arxiv}, or generates {@code synthetic:arxiv}, {@code reddit}, {@code products}, {@code wide} or {@code small}. */
    public static Dataset open(String spec, LoadOptions options) {
        return load(spec, new Request(options, false));
    }

    /** Opens an edge table with its node table; without one, the nodes are those that the edges name. */
    public static Dataset tables(Path edges, @Nullable Path nodes, LoadOptions options) {
        return withinHeap(edges, () -> Formats.readTables(edges, nodes, new Request(options, false)));
    }

    /** The files that opening this path may read. A folder among them stands for all that it holds. */
    public static List<Path> files(Path path) {
        return Formats.files(path);
    }

    /** Reads a {@code .npy} file of two dimensions. */
    public static Features matrix(Path file) {
        return withinHeap(file, () -> Formats.readMatrix(file));
    }

    /** Starts tables in memory. To score them with a model, pass its options. */
    public static TableBuilder builder(LoadOptions options) {
        return new TableBuilder(options);
    }

    /** The graph of {@link #open(String, LoadOptions)}, without the cost of features and labels. */
    public static Graph graph(String spec, LoadOptions options) {
        return load(spec, new Request(options, true)).graph();
    }

    private static Dataset load(String spec, Request request) {
        return withinHeap(
                spec,
                () -> spec.startsWith(Synthetic.PREFIX)
                        ? Formats.withFeatureFile(Synthetic.generate(spec, request), request)
                        : Formats.read(
                                OgbDownloads.isName(spec)
                                        ? OgbDownloads.fromEnvironment().fetch(spec, (_, _) -> {})
                                        : pathOf(spec),
                                request));
    }

    private static Path pathOf(String spec) {
        if (spec.isBlank()) {
            throw new InputException("the data set's name is empty (give a file, a folder or synthetic:small)");
        }
        try {
            return Path.of(spec);
        } catch (InvalidPathException e) {
            throw new InputException(spec + ": is not a valid path: " + e.getReason(), e);
        }
    }

    /** Catching the error is safe here: all that a load allocates is garbage once it has failed. */
    private static <T> T withinHeap(Object source, Supplier<T> load) {
        try {
            return load.get();
        } catch (OutOfMemoryError e) {
            throw new InputException(
                    source + ": does not fit in the Java heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MB (raise it with -Xmx)",
                    e);
        }
    }
}
