package io.gyre.graph.format;

import io.gyre.graph.InputException;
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

    /** An array with a class for each node, or a row of 0 and 1. */
    static Labels of(NpyArray array, int nodes) {
        List<Integer> shape = array.shape();
        array.requireShape(
                !shape.isEmpty() && shape.size() <= 2 && shape.getFirst() == nodes,
                "(" + nodes + "), a class for each node");
        float[] values = array.rawFloats();
        try {
            return of(values, shape.size() == 1 ? 1 : shape.getLast());
        } catch (InputException e) {
            throw array.error(String.valueOf(e.getMessage()));
        }
    }

    /** Rows of one class, or of several zeros and ones. An unlabelled node has NaN, or the class -1. */
    static Labels of(float[] values, int width) {
        if (width != 1) {
            return width == 0 ? new Labels.None() : new Labels.Multi(values, names(width));
        }
        return classes(IntStream.range(0, values.length)
                .map(node -> {
                    float value = values[node];
                    if (!Float.isNaN(value) && value != -1 && !Numbers.isIndex(value, LARGEST_CLASS)) {
                        throw new InputException("node " + node + " has the class " + value
                                + " (use whole numbers from -1 to " + LARGEST_CLASS + ")");
                    }
                    return Float.isNaN(value) ? -1 : (int) value;
                })
                .toArray());
    }

    static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }
}
