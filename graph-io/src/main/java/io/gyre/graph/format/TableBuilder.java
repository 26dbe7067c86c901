package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a data set in memory, by the rules for a node table and an edge table. {@link io.gyre.graph.Datasets#builder}
 * starts one. It is not safe for several threads.
 */
public final class TableBuilder {
    private final LoadOptions options;
    private final List<String> ids = new ArrayList<>();

    /** Sorted, so that the order of the features does not depend on that of a hash map. */
    private final Map<String, List<@Nullable Object>> columns = new TreeMap<>();

    private final List<String> sources = new ArrayList<>();
    private final List<String> targets = new ArrayList<>();
    private final FloatArrayList weights = new FloatArrayList();

    public TableBuilder(LoadOptions options) {
        this.options = options;
    }

    /**
     * Adds a node.
     *
     * @param cells by column, such as {@code label} or a feature: a number, text, a boolean or a date. One that is null,
     *     NaN or left out is empty.
     */
    public TableBuilder node(String id, Map<String, ? extends @Nullable Object> cells) {
        Objects.requireNonNull(id, "id");
        cells.forEach((name, value) -> {
            List<@Nullable Object> column = columns.computeIfAbsent(name, _ -> new ArrayList<>());
            column.addAll(Collections.nCopies(ids.size() - column.size(), null));
            column.add(value);
        });
        ids.add(id);
        return this;
    }

    /** Makes the target aggregate from the source. Among weighted edges, this one weighs 1. */
    public TableBuilder edge(String source, String target) {
        return edge(source, target, 1);
    }

    /** The weight is used only if the options are {@link LoadOptions#weighted}. */
    public TableBuilder edge(String source, String target, double weight) {
        Objects.requireNonNull(target, "target");
        sources.add(Objects.requireNonNull(source, "source"));
        targets.add(target);
        weights.add((float) weight);
        return this;
    }

    /** Without any {@link #node}, the nodes are those that the edges name. */
    public Dataset build() {
        List<String> names = new ArrayList<>(List.of(Objects.requireNonNullElse(options.id(), "id")));
        List<List<? extends @Nullable Object>> cells = new ArrayList<>(List.of(ids));
        columns.forEach((name, column) -> {
            if (!name.equals(names.getFirst())) {
                names.add(name);
                cells.add(column);
            }
        });
        int ends = options.weighted() || weights.doubleStream().anyMatch(weight -> weight != 1) ? 3 : 2;
        Table edges = new Columns(
                "the edges",
                List.of("source", "target", "weight").subList(0, ends),
                List.<List<? extends @Nullable Object>>of(sources, targets, weights)
                        .subList(0, ends));
        return TableFormat.fromTables(
                "graph",
                edges,
                ids.isEmpty() ? null : new Columns("the nodes", names, cells),
                new Request(options.withSource(null).withTarget(null).withWeight(null), false));
    }

    /** The first column is full, and others may end early. */
    private record Columns(String name, List<String> names, List<List<? extends @Nullable Object>> cells)
            implements Table {
        @Override
        public <T> T read(Function<Rows, T> body) {
            return body.apply(new TypedRows() {
                @Override
                List<String> names() {
                    return names;
                }

                @Override
                boolean advance() {
                    return line() <= cells.getFirst().size();
                }

                @Override
                @Nullable
                Object stored(int column) {
                    return line() <= cells.get(column).size()
                            ? cells.get(column).get((int) line() - 1)
                            : null;
                }

                @Override
                String place(long line) {
                    return "row " + line;
                }

                @Override
                InputException error(long line, String problem) {
                    return new InputException(name + (line == 0 ? "" : ", " + place(line)) + ": " + problem);
                }
            });
        }
    }
}
