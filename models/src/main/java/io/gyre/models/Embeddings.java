package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.runtime.HostRows;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A learned row for each id, in place of features.
 *
 * @param table the rows; empty until they have been learned
 */
@SuppressWarnings("ArrayRecordComponent")
record Embeddings(List<String> ids, int width, float[] table) implements Inputs {
    /** A saved model's weights are one array of bytes. */
    private static final long MOST_VALUES = 500_000_000;

    static Embeddings untrained(Dataset data, int width) {
        int nodes = data.graph().nodes();
        if ((long) nodes * width > MOST_VALUES) {
            throw new InputException(data.name() + ": has no features, and embeddings of " + nodes + " x " + width
                    + " values are past the limit of " + MOST_VALUES + " (use a smaller --hidden, or add features)");
        }
        return new Embeddings(
                IntStream.range(0, nodes).mapToObj(data.ids()::get).toList(), width, new float[0]);
    }

    @Override
    public HostRows rows(Dataset data) {
        Object2IntOpenHashMap<String> known = new Object2IntOpenHashMap<>(ids.size());
        ids.forEach(id -> known.put(id, known.size()));
        int[] rows = IntStream.range(0, data.graph().nodes())
                .map(node -> known.getOrDefault(data.ids().get(node), -1))
                .toArray();
        int[] unseen =
                IntStream.range(0, rows.length).filter(node -> rows[node] < 0).toArray();
        if (unseen.length > 0) {
            throw new InputException(data.name() + ": the model has no embedding for node \""
                    + data.ids().get(unseen[0]) + "\""
                    + (unseen.length > 1 ? " and " + (unseen.length - 1) + " more" : "")
                    + " (trained without features, it scores only the ids that it saw: train it again)");
        }
        return new HostRows(
                rows.length, width, (node, into) -> System.arraycopy(table, rows[node] * width, into, 0, width));
    }
}
