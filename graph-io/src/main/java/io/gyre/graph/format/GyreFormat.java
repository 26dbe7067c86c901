package io.gyre.graph.format;

import io.gyre.graph.ColumnNames;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.stored.GraphFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link GraphFile} under the options of a request. Its columns got their roles when it was written. */
final class GyreFormat implements Format {
    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(path)
                && (InputFiles.endsIn(path, ".gyre")
                        || InputFiles.start(path, 12).startsWith(GraphFile.KIND + "\1\0"));
    }

    @Override
    public Dataset read(Path file, Request request) {
        LoadOptions options = request.options();
        // For prediction they are a model's, which matches the columns by itself.
        if (options.labelled()) {
            new Request(options.withFeatures(List.of()), false)
                    .refuseColumnOptions(file, "a converted graph, whose columns were settled by convert");
        }
        Dataset stored = InputFiles.unpacked(file, plain -> InputFiles.blaming(file, () -> GraphFile.read(plain)));
        List<String> notes = new ArrayList<>();
        return new Dataset(
                InputFiles.nameOf(file),
                graph(file, stored, options, notes),
                stored.ids(),
                features(file, stored.features(), options),
                request.wantsLabels() ? stored.labels() : new Labels.None(),
                stored.split().filter(_ -> request.wantsLabels()),
                stored.roles(),
                options,
                notes);
    }

    private static Graph graph(Path file, Dataset stored, LoadOptions options, List<String> notes) {
        Graph graph = stored.graph();
        if ((options.directed() && !graph.directed())
                || (options.weighted() && !stored.options().weighted())) {
            String option = options.directed() && !graph.directed() ? "--directed" : "--weighted";
            throw new InputException(
                    file + ": was converted without " + option + ", which this needs (convert the data again with it)");
        }
        if (graph.weights() != null && !options.weighted()) {
            notes.add(Request.UNUSED_WEIGHTS);
        }
        Graph used = options.weighted() ? graph : graph.unweighted();
        return options.directed() ? used : InputFiles.blaming(file, used::undirected);
    }

    private static Features features(Path file, Features stored, LoadOptions options) {
        List<String> names = stored.names();
        if (!options.featureColumns() && !names.isEmpty()) {
            return Features.none(stored.rows());
        }
        if (options.features().isEmpty() || options.features().equals(names)) {
            return stored;
        }
        ColumnNames index = new ColumnNames(names);
        return stored.select(options.features().stream()
                .mapToInt(
                        name -> index.find(name, file.toString())
                                .orElseThrow(
                                        () -> new InputException(
                                                file + ": has no column " + Rows.quote(name)
                                                        + " (it is needed as a feature: convert the data again with it, or correct --features)")))
                .toArray());
    }
}
