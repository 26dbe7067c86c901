package io.gyre.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gyre.graph.Column;
import io.gyre.graph.Dataset;
import io.gyre.graph.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code info} says of each column of a node table. */
final class Roles {
    private static final int CATEGORIES_SHOWN = 4;

    /** @param categories empty unless the role is {@code category} */
    private record Line(String column, String role, List<String> categories, int empty) {}

    private final List<Line> lines;

    Roles(Dataset data) {
        Map<String, Line> features = new HashMap<>();
        int[] empty = data.features().emptyCells();
        for (Column column : data.features().kinds()) {
            features.put(
                    column.name(),
                    new Line(
                            column.name(),
                            column.categorical() ? "category" : "number",
                            column.categories(),
                            empty[features.size()]));
        }
        lines = data.roles().stream()
                .map(role -> features.getOrDefault(
                        role.column(), new Line(role.column(), Spelling.of(role.use()), List.of(), 0)))
                .toList();
    }

    /** Nothing, or lines that each start with a line break. */
    String text() {
        int width = lines.stream().mapToInt(line -> line.column.length()).max().orElse(0);
        return lines.stream()
                .map(line -> Console.format("%n  %-" + width + "s  %s", line.column, describe(line)))
                .collect(Collectors.joining("", lines.isEmpty() ? "" : Console.format("%ncolumns"), ""));
    }

    private static String describe(Line line) {
        List<String> categories = line.categories;
        return line.role
                + (categories.isEmpty()
                        ? ""
                        : Console.format(
                                " of %,d values (%s%s)",
                                categories.size(),
                                categories.stream().limit(CATEGORIES_SHOWN).collect(Collectors.joining(", ")),
                                categories.size() > CATEGORIES_SHOWN ? ", ..." : ""))
                + (line.empty == 0 ? "" : Console.format(", %,d empty", line.empty));
    }

    void addTo(ObjectNode json) {
        var array = json.putArray("columns");
        lines.forEach(line -> array.addObject()
                .put("name", line.column)
                .put("role", line.role)
                .put("categories", line.categories.size())
                .put("empty", line.empty));
    }
}
