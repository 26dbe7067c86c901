package io.gyre.graph.format;

import io.gyre.graph.Labels;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a column of label texts, one for each node in order, into classes. */
final class ClassColumn {
    private final Vocabulary vocabulary = new Vocabulary();
    private final IntArrayList cells = new IntArrayList();

    void add(String text) {
        cells.add(vocabulary.code(text));
    }

    /** Nodes that were never added are unlabelled. */
    Labels toLabels(int nodes, List<String> notes) {
        List<String> texts = vocabulary.texts();
        List<String> present = texts.stream()
                .filter(text -> !text.isEmpty() && !Numbers.isMissing(text))
                .toList();
        boolean numeric = present.stream().allMatch(Numbers::isNumber);
        // Among words, "NA" or "none" may well be a class; among numbers it is not.
        texts.stream()
                .filter(Numbers::isMissing)
                .sorted()
                .forEach(text -> notes.add("the label " + Rows.quote(text) + " was read as "
                        + (numeric ? "unlabelled" : "a class; an unlabelled node has an empty cell")));
        List<String> spelled =
                texts.stream().map(text -> numeric ? numericName(text) : text).toList();
        List<String> names = Numbers.sorted(
                spelled.stream().filter(name -> !name.isEmpty()).distinct().toList());
        if (names.isEmpty()) {
            return new Labels.None();
        }
        noteLookalikes(names, notes);
        Map<String, Integer> indices = new HashMap<>();
        names.forEach(name -> indices.put(name, indices.size()));
        int[] classes = new int[nodes];
        Arrays.setAll(
                classes, node -> node < cells.size() ? indices.getOrDefault(spelled.get(cells.getInt(node)), -1) : -1);
        return new Labels.Classes(classes, names);
    }

    private static String numericName(String text) {
        return Numbers.isMissing(text) ? "" : Numbers.withoutZeroFraction(text);
    }

    private static void noteLookalikes(List<String> names, List<String> notes) {
        Map<Object, String> seen = new HashMap<>();
        for (String name : names) {
            String earlier =
                    seen.put(Numbers.isNumber(name) ? Numbers.parse(name) : name.toLowerCase(Locale.ROOT), name);
            if (earlier != null) {
                notes.add("the labels " + Rows.quote(earlier) + " and " + Rows.quote(name)
                        + " are different classes, because labels are compared as text");
                return;
            }
        }
    }
}
