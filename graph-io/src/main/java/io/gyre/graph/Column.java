package io.gyre.graph;

import java.util.List;

/**
 * A feature column of a node table.
 *
 * @param categories the distinct values of a categorical one, whose cells are indices into them
 */
public record Column(String name, boolean categorical, List<String> categories) {
    public Column {
        categories = List.copyOf(categories);
    }

    public static Column ofNumbers(String name) {
        return new Column(name, false, List.of());
    }
}
