package io.gyre.models;

import io.gyre.graph.Column;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How one column of a node table becomes inputs. A number is one input. A category is a 1 among zeros, with a last slot for
 * values that training did not see. A flag may follow, which is 1 for an empty cell.
 *
 * @param categories empty for numbers
 * @param fills what an empty cell gets for the number, or for each category
 */
record Field(String name, boolean categorical, List<String> categories, List<Float> fills, boolean flagged) {
    private static final int MOST_CATEGORIES = 10_000;

    /** Writes a cell's inputs over zeros. */
    interface Writer {
        void write(float cell, float[] row);
    }

    Field {
        categories = List.copyOf(categories);
        fills = List.copyOf(fills);
        if (fills.size() != (categorical ? categories.size() : 1)
                || !fills.stream().allMatch(Float::isFinite)) {
            throw new IllegalArgumentException("the fills of the column " + name + " do not fit it");
        }
    }

    /**
     * The fills are the means over the training nodes, or over all nodes if none of those has a value. Categories and the flag
     * come from all nodes, since a neighbour's count as much as a node's own.
     */
    static Field fit(Features features, int column, int[] train, boolean flagged) {
        Column kind = features.kinds().get(column);
        if (kind.categories().size() > MOST_CATEGORIES) {
            throw new InputException(
                    "column \"" + kind.name() + "\" has " + kind.categories().size() + " categories, and the limit is "
                            + MOST_CATEGORIES + " (group them, or leave it out with --ignore)");
        }
        List<Float> fills = means(features, column, Arrays.stream(train))
                .or(() -> means(features, column, IntStream.range(0, features.rows())))
                .orElse(kind.categorical() ? List.of() : List.of(0f));
        return new Field(kind.name(), kind.categorical(), kind.categories(), fills, flagged);
    }

    private static Optional<List<Float>> means(Features features, int column, IntStream nodes) {
        Column kind = features.kinds().get(column);
        double[] sums = new double[kind.categorical() ? kind.categories().size() : 1];
        double[] cells = features.cells(column, nodes)
                .filter(cell -> !Double.isNaN(cell))
                .toArray();
        for (double cell : cells) {
            sums[kind.categorical() ? (int) cell : 0] += kind.categorical() ? 1 : cell;
        }
        return cells.length == 0
                ? Optional.empty()
                : Optional.of(Arrays.stream(sums)
                        .mapToObj(sum -> (float) (sum / cells.length))
                        .toList());
    }

    int width() {
        return fills.size() + (categorical ? 1 : 0) + (flagged ? 1 : 0);
    }

    Stream<String> inputNames() {
        Stream<String> own = categorical
                ? Stream.concat(categories.stream().map(category -> name + "=" + category), Stream.of(name + ":unseen"))
                : Stream.of(name);
        return flagged ? Stream.concat(own, Stream.of(name + ":empty")) : own;
    }

    /** For the cells of a column of the same kind, into the inputs from {@code start} on. */
    Writer writer(Column given, int start) {
        int[] slots = slots(given);
        int flag = start + width() - 1;
        return (cell, row) -> {
            if (Float.isNaN(cell)) {
                for (int i = 0; i < fills.size(); i++) {
                    row[start + i] = fills.get(i);
                }
                if (flagged) {
                    row[flag] = 1;
                }
            } else if (categorical) {
                row[start + slots[(int) cell]] = 1;
            } else {
                row[start] = cell;
            }
        };
    }

    /** What the user should know about a column's cells, where training had none like them. */
    Stream<String> notes(Features features, int column, int empty) {
        Column given = features.kinds().get(column);
        int[] slots = slots(given);
        double[] unseen = features.cells(column, IntStream.range(0, categorical ? features.rows() : 0))
                .filter(cell -> !Double.isNaN(cell) && slots[(int) cell] == categories.size())
                .toArray();
        List<String> notes = new ArrayList<>();
        if (unseen.length > 0) {
            notes.add("cells of column \"" + name + "\" with a category that training did not see, such as \""
                    + given.categories().get((int) unseen[0]) + "\": " + unseen.length);
        }
        if (empty > 0 && !flagged) {
            notes.add("empty cells in column \"" + name + "\", which had none in training, got "
                    + (categorical ? "the categories' shares" : "the value " + fills.getFirst()) + ": " + empty);
        }
        return notes.stream();
    }

    private int[] slots(Column given) {
        Map<String, Integer> own = new HashMap<>();
        categories.forEach(category -> own.put(category, own.size()));
        return given.categories().stream()
                .mapToInt(category -> own.getOrDefault(category, categories.size()))
                .toArray();
    }
}
