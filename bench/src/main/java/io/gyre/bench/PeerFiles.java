package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.output.Conversion;
import io.gyre.graph.output.OutputFile;
import io.gyre.models.batches.Batch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph for the scripts in {@code bench/}, as files of little-endian 32-bit integers.
 *
 * @param contents one array for each path
 */
record PeerFiles(String graph, List<Path> paths, Supplier<List<int[]>> contents) {
    /** NAME.batches holds the numbers of features and of classes, and then each batch's number of rows, offsets and sources. */
    static PeerFiles ofBatches(String graph, LatestGraph graphs, Path folder) {
        return new PeerFiles(
                graph,
                paths(graph, folder, ".batches"),
                () -> List.of(batches(graphs.data(graph), graphs.batches(graph))));
    }

    /**
     * NAME.indptr and NAME.indices hold the rows. NAME.targets holds the numbers of features and of classes, and then each
     * node's class, or -1 for one that does not train.
     */
    static PeerFiles ofGraph(String graph, LatestGraph graphs, Path folder) {
        return new PeerFiles(graph, paths(graph, folder, ".indptr", ".indices", ".targets"), () -> {
            Dataset data = graphs.data(graph);
            return List.of(data.graph().offsets(), data.graph().sources(), targets(graph, data));
        });
    }

    void requireNew() {
        paths.stream().filter(Files::exists).findFirst().ifPresent(file -> {
            throw new InputException(file + ": exists already (choose another folder)");
        });
    }

    void write() {
        List<int[]> arrays = contents.get();
        requireNew();
        for (int i = 0; i < paths.size(); i++) {
            OutputFile.write(paths.get(i), Conversion.integers(arrays.get(i)));
        }
    }

    private static List<Path> paths(String graph, Path folder, String... endings) {
        String name = new File(graph).getName().replaceFirst("^synthetic:|\\.indptr$", "");
        return Arrays.stream(endings)
                .map(ending -> folder.resolve(name + ending))
                .toList();
    }

    private static int[] batches(Dataset data, List<Batch> batches) {
        IntStream rows = batches.stream()
                .map(Batch::graph)
                .flatMap(graph -> Stream.of(new int[] {graph.nodes()}, graph.offsets(), graph.sources()))
                .flatMapToInt(Arrays::stream);
        return IntStream.concat(
                        IntStream.of(
                                data.features().columns(), data.labels().names().size()),
                        rows)
                .toArray();
    }

    private static int[] targets(String graph, Dataset data) {
        if (!(data.labels() instanceof Labels.Classes labels)) {
            throw new InputException(graph + ": --dump needs one class for each node");
        }
        int[] targets = new int[2 + data.graph().nodes()];
        Arrays.fill(targets, -1);
        targets[0] = data.features().columns();
        targets[1] = labels.names().size();
        for (int node : data.splitOr(0).train()) {
            targets[2 + node] = labels.classes()[node];
        }
        return targets;
    }
}
