package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads an edge list of whole numbers by {@link IntegerPairs}, to what {@link EdgeTable} would make of it. */
final class NumberedEdgeList {
    private static final Pattern HEADER =
            Pattern.compile("\"?+([\\w.-]++)\"?+[ \t;,|]++\"?+([\\w.-]++)\"?+[ \t]*+\r?+\n");
    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

    /** Ranking takes memory for every number up to the largest, so the ids may be only this much sparser than the edges. */
    private static final int MOST_SPARSITY = 32;

    private NumberedEdgeList() {}

    /** Empty for any other list. */
    static Optional<Dataset> read(String name, Path file, Request request) {
        LoadOptions options = request.options();
        LoadOptions plain = LoadOptions.defaults()
                .withDirected(options.directed())
                .withLabelled(options.labelled())
                .withFeatureColumns(options.featureColumns())
                .withFeatureFile(options.featureFile());
        if (!Files.isRegularFile(file) || !options.equals(plain)) {
            return Optional.empty();
        }
        String start = InputFiles.start(file, 1 << 16);
        Comments comments = Comments.of(start);
        int skipped = Math.max(comments.length(), start.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0);
        Matcher header = HEADER.matcher(start).region(skipped, start.length());
        if (header.lookingAt() && EdgeTable.hasUsualNames(header.group(1), header.group(2))) {
            skipped = header.end();
        }
        Optional<FeatureFile> matrix =
                Optional.ofNullable(options.featureFile()).map(FeatureFile::new);
        return IntegerPairs.scan(file, skipped, false, pairs -> {
            comments.shortfall(pairs.count()).ifPresent(problem -> {
                throw new InputException(file + ": " + problem);
            });
            if (pairs.largest()
                    >= matrix.map(rows -> (long) rows.rows()).orElse(MOST_SPARSITY * pairs.count() + (1 << 20))) {
                return Optional.empty();
            }
            int[] ids =
                    matrix.isPresent() ? IntStream.range(0, matrix.get().rows()).toArray() : pairs.rank();
            Graph graph = InputFiles.blaming(file, () -> pairs.toGraph(ids.length, options.directed()));
            Dataset data = request.structure(name, graph, node -> Integer.toString(ids[node]), List.of());
            return Optional.of(matrix.filter(_ -> request.wantsFeatures())
                    .map(rows -> rows.attachTo(data))
                    .orElse(data));
        });
    }
}
