package io.gyre.graph.format;

import io.gyre.graph.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Labels of the formats that give them numbers from 0 and no names. */
final class NumberedLabels {
    static final int LARGEST_CLASS = (1 << 20) - 1;

    private NumberedLabels() {}

    /** A class for each node, or -1 for an unlabelled one. */
    static Labels classes(int[] classes) {
        int count = Arrays.stream(classes).max().orElse(-1) + 1;
        return count == 0 ? new Labels.None() : new Labels.Classes(classes, names(count));
    }

    static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }
}
