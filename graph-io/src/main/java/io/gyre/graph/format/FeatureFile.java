package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.NodeIds;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A {@code .npy} matrix with a row of features for each node, in the order in which the data lists its nodes. */
final class FeatureFile {
    private final NpyArray array;

    FeatureFile(Path file) {
        array = NpyArray.open(file);
        array.requireShape(array.shape().size() == 2 && array.shape().getLast() > 0, "(nodes, features)");
    }

    int rows() {
        return array.shape().getFirst();
    }

    Dataset attachTo(Dataset data) {
        int nodes = data.graph().nodes();

        refuseShuffledNumbers(data.ids(), nodes);
        return data.withFeatures(array.features(nodes));
    }

    Features read() {
        return array.features(rows());
    }

    /** Ids that count from 0 or 1 may be meant as the matrix's rows, so they must stand in that order. */
    private void refuseShuffledNumbers(NodeIds ids, int nodes) {
        double[] numbers = IntStream.range(0, nodes)
                .mapToDouble(node -> Numbers.parse(ids.get(node)))
                .takeWhile(number -> Numbers.isIndex(number, nodes))
                .toArray();
        for (int node = 1; numbers.length == nodes && node < nodes; node++) {
            if (numbers[node] < numbers[node - 1]) {
                throw array.error("its rows could follow the node table's rows or its ids, as " + ids.get(node)
                        + " stands below " + ids.get(node - 1) + " (sort both by id)");
            }
        }
    }
}
