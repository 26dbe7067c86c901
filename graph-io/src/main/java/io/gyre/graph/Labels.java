package io.gyre.graph;

import java.util.Arrays;
import java.util.List;

/** What is to be learned about each node. Arrays are shared, not copied, and must not be changed. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Labels {
    /** The user's names of the classes, or of the columns of a multi-label task. */
    List<String> names();

    /** Whether the node has a label. */
    boolean known(int node);

    /** The labels of these nodes, in this order. */
    default Labels pick(int[] nodes) {
        return switch (this) {
            case None none -> none;
            case Classes single ->
                new Classes(
                        Arrays.stream(nodes).map(node -> single.classes[node]).toArray(), names());
            case Multi multi -> new Multi(Features.rowsOf(multi.values, names().size(), nodes), names());
        };
    }

    /** For each name, the share of these labelled nodes that have it. */
    default double[] shares(int[] nodes) {
        int width = names().size();
        double[] counts = new double[width];
        for (int node : nodes) {
            switch (this) {
                case Classes single -> counts[single.classes[node]]++;
                case Multi multi -> Arrays.setAll(counts, label -> counts[label] + multi.values[node * width + label]);
                case None _ -> {}
            }
        }
        return Arrays.stream(counts).map(count -> count / nodes.length).toArray();
    }

    /** No node has a label. */
    record None() implements Labels {
        @Override
        public List<String> names() {
            return List.of();
        }

        @Override
        public boolean known(int node) {
            return false;
        }
    }

    /** One class for each node: an index into the names, or -1 for an unlabelled node. */
    record Classes(int[] classes, List<String> names) implements Labels {
        public Classes {
            names = List.copyOf(names);
            for (int node = 0; node < classes.length; node++) {
                if (classes[node] < -1 || classes[node] >= names.size()) {
                    throw new InputException("node " + node + " has the class " + classes[node] + " (use 0 to "
                            + (names.size() - 1) + ", or -1 for an unlabelled node)");
                }
            }
        }

        @Override
        public boolean known(int node) {
            return classes[node] >= 0;
        }
    }

    /** A row of 0 and 1 for each node, a column for each name; the row of an unlabelled node is all NaN. */
    record Multi(float[] values, List<String> names) implements Labels {
        public Multi {
            names = List.copyOf(names);
            int width = names.size();
            if (width == 0 || values.length % width != 0) {
                throw new InputException(values.length + " label values do not make rows of " + width + " labels");
            }
            for (int i = 0; i < values.length; i++) {
                boolean unlabelled = Float.isNaN(values[i - i % width]);
                if (unlabelled ? !Float.isNaN(values[i]) : (values[i] != 0 && values[i] != 1)) {
                    throw new InputException("node " + i / width + " has the label value " + values[i]
                            + " (use 0 and 1, or a whole row of NaN for an unlabelled node)");
                }
            }
        }

        @Override
        public boolean known(int node) {
            return !Float.isNaN(values[node * names.size()]);
        }
    }
}
