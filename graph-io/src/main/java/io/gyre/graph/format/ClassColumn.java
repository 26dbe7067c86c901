package io.gyre.graph.format;

import io.gyre.graph.Labels;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns a column of label texts, one for each node in order, into classes. */
final class ClassColumn {
    private static final Pattern MISSING = Pattern.compile("(?i)nan|na|#?n/a|null|none|\\\\N");
    /** A column of whole numbers gains ".0" in pandas as soon as one cell is empty. */
    private static final Pattern ZERO_FRACTION = Pattern.compile("(?<=\\d)\\.0+$");

    private final Map<String, Integer> codes = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final IntArrayList cells = new IntArrayList();

    void add(String text) {
        int code = codes.computeIfAbsent(text, _ -> texts.size());
        if (code == texts.size()) {
            texts.add(text);
        }
        cells.add(code);
    }

    /** Nodes that were never added are unlabelled. */
    Labels toLabels(int nodes, List<String> notes) {
        List<String> present = texts.stream()
                .filter(text -> !text.isEmpty() && !isMissing(text))
                .toList();
        boolean numeric = present.stream().allMatch(Numbers::isNumber);
        // Among words, "NA" or "none" may well be a class; among numbers it is not.
        texts.stream()
                .filter(ClassColumn::isMissing)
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

    private static boolean isMissing(String text) {
        return MISSING.matcher(text).matches();
    }

    private static String numericName(String text) {
        return isMissing(text) ? "" : ZERO_FRACTION.matcher(text).replaceFirst("");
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
