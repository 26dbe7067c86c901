package io.gyre.graph;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds columns by name. Case matters only where it tells two of them apart. */
public final class ColumnNames {
    private final List<String> names;
    private final Map<String, List<Integer>> alike;

    public ColumnNames(List<String> names) {
        this.names = names;
        alike = IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        names::get, () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER), Collectors.toList()));
    }

    /** Refuses a name that fits several columns equally, in a message that starts with the source. */
    public OptionalInt find(String name, String source) {
        return find(
                name,
                () -> new InputException(
                        source + ": several columns are named \"" + name + "\" (give each its own name)"));
    }

    public OptionalInt find(String name, Supplier<InputException> ifSeveral) {
        List<Integer> similar = alike.getOrDefault(name, List.of());
        List<Integer> equal = similar.stream()
                .filter(column -> names.get(column).equals(name))
                .toList();
        List<Integer> found = equal.isEmpty() ? similar : equal;
        if (found.size() > 1) {
            throw ifSeveral.get();
        }
        return found.stream().mapToInt(column -> column).findAny();
    }
}
