package io.gyre.graph.format;

import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Collects the split that comes with a data set. */
final class GivenSplit {
    enum Part {
        TRAIN,
        VALID,
        TEST;

        static Optional<Part> named(String word) {
            return switch (word.toLowerCase(Locale.ROOT)) {
                case "train" -> Optional.of(TRAIN);
                case "valid", "val", "validation", "eval" -> Optional.of(VALID);
                case "test" -> Optional.of(TEST);
                default -> Optional.empty();
            };
        }
    }

    private final IntArrayList train = new IntArrayList();
    private final IntArrayList valid = new IntArrayList();
    private final IntArrayList test = new IntArrayList();
    private final BitSet listed = new BitSet();

    /** The function makes the error for a problem, saying where in the data the node stands. */
    void add(int node, Part part, Function<String, InputException> error) {
        if (listed.get(node)) {
            throw error.apply("node " + node + " is already in the split (keep it in one part, once)");
        }
        listed.set(node);
        switch (part) {
            case TRAIN -> train.add(node);
            case VALID -> valid.add(node);
            case TEST -> test.add(node);
        }
    }

    /** The split of the labelled nodes; empty when no node was added, or when there are no labels. */
    Optional<Split> toSplit(Labels labels, List<String> notes) {
        long unlabelled = listed.stream().filter(node -> !labels.known(node)).count();
        if (unlabelled > 0) {
            notes.add("nodes left out of the split because they have no label: " + unlabelled);
        }
        return listed.isEmpty() || labels instanceof Labels.None
                ? Optional.empty()
                : Optional.of(new Split(labelled(train, labels), labelled(valid, labels), labelled(test, labels)));
    }

    private static int[] labelled(IntArrayList nodes, Labels labels) {
        return nodes.intStream().filter(labels::known).toArray();
    }
}
