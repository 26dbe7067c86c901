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
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes graphs for the scripts in {@code bench/}, as files of little-endian 32-bit integers. */
final class PeerFiles {
    private PeerFiles() {}

    /** NAME.batches holds the numbers of features and of classes, and then each batch's number of rows, offsets and sources. */
    static void writeBatches(String input, Dataset data, List<Batch> batches, Path folder) {
        IntStream rows = batches.stream()
                .map(Batch::graph)
                .flatMap(graph -> Stream.of(new int[] {graph.nodes()}, graph.offsets(), graph.sources()))
                .flatMapToInt(Arrays::stream);
        writeNew(Map.of(
                folder.resolve(nameOf(input) + ".batches"),
                IntStream.concat(
                                IntStream.of(
                                        data.features().columns(),
                                        data.labels().names().size()),
                                rows)
                        .toArray()));
    }

    /**
     * Writes the rows as NAME.indptr and NAME.indices. NAME.targets holds the numbers of features and of classes, and then each
     * node's class, or -1 for one that does not train.
     */
    static void writeGraph(String input, Dataset data, Path folder) {
        if (!(data.labels() instanceof Labels.Classes labels)) {
            throw new InputException(input + ": --dump needs one class for each node");
        }
        int[] targets = new int[2 + data.graph().nodes()];
        Arrays.fill(targets, -1);
        targets[0] = data.features().columns();
        targets[1] = labels.names().size();
        for (int node : data.splitOr(0).train()) {
            targets[2 + node] = labels.classes()[node];
        }
        String name = nameOf(input);
        writeNew(Map.of(
                folder.resolve(name + ".indptr"),
                data.graph().offsets(),
                folder.resolve(name + ".indices"),
                data.graph().sources(),
                folder.resolve(name + ".targets"),
                targets));
    }

    private static String nameOf(String input) {
        return new File(input).getName().replaceFirst("^synthetic:|\\.indptr$", "");
    }

    private static void writeNew(Map<Path, int[]> files) {
        files.keySet().stream().filter(Files::exists).sorted().findFirst().ifPresent(file -> {
            throw new InputException(file + ": exists already (choose another folder)");
        });
        files.forEach((file, values) -> OutputFile.write(file, Conversion.integers(values)));
    }
}
