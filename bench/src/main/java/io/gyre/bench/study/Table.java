package io.gyre.bench.study;

import io.gyre.graph.output.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Rows under named columns. A figure that was not measured is NaN. */
public record Table(List<String> columns, List<List<Object>> rows) {
    Table(String... columns) {
        this(List.of(columns), new ArrayList<>());
    }

    void add(Object... cells) {
        rows.add(List.of(cells));
    }

    /** As CSV, with an empty cell for NaN. */
    public void write(Path file) {
        Csv.write(
                file,
                columns,
                rows.size(),
                row -> rows.get(row).stream()
                        .map(cell -> cell instanceof Double value
                                ? (value.isNaN() ? "" : (Object) value.floatValue())
                                : cell)
                        .toArray());
    }
}
