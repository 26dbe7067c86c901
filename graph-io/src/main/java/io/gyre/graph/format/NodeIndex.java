package io.gyre.graph.format;

import io.gyre.graph.NodeIds;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Numbers the user's node ids, which are compared as text. */
final class NodeIndex {
    static final int UNKNOWN = -1;

    private static final int MOST_DIGITS = 18;
    private static final long TEXT = -1;

    /** Ids of digits alone have a map of their own, which is searched without reading any text. */
    private final Long2IntOpenHashMap byDigits = new Long2IntOpenHashMap();

    private final Object2IntOpenHashMap<String> byText = new Object2IntOpenHashMap<>();
    private final List<String> ids = new ArrayList<>();

    int size() {
        return ids.size();
    }

    int find(String id) {
        long key = key(id);
        return key == TEXT ? byText.getOrDefault(id, UNKNOWN) : byDigits.getOrDefault(key, UNKNOWN);
    }

    /** Gives a new id the next number. */
    int add(String id) {
        put(id, ids.size());
        ids.add(id);
        return ids.size() - 1;
    }

    /** Returns the id's earlier number. */
    private int put(String id, int node) {
        long key = key(id);
        return key == TEXT ? byText.put(id, node) : byDigits.put(key, node);
    }

    /** The digits after a leading 1, which keeps 07 apart from 7. */
    private static long key(String id) {
        if (id.length() > MOST_DIGITS) {
            return TEXT;
        }
        long key = 1;
        for (int i = 0; i < id.length(); i++) {
            char digit = id.charAt(i);
            if (digit < '0' || digit > '9') {
                return TEXT;
            }
            key = 10 * key + (digit - '0');
        }
        return key;
    }

    /** An id that a person might take for this one. */
    Optional<String> lookalike(String id) {
        UnaryOperator<String> loosely =
                text -> Normalizer.normalize(Numbers.withoutZeroFraction(text.strip()), Normalizer.Form.NFKC)
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^0+", "");
        String wanted = loosely.apply(id);
        return ids.stream().filter(known -> loosely.apply(known).equals(wanted)).findFirst();
    }

    boolean allNumeric() {
        return ids.stream().allMatch(Numbers::isNumber);
    }

    /** Any text is a valid id, so one that looks like damage among those from the given node on earns only a note. */
    void noteOddIds(int first, List<String> notes) {
        boolean mostlyNumbers = 2 * ids.stream().filter(Numbers::isNumber).count() >= size();
        for (String id : ids.subList(first, size())) {
            double value = Numbers.parse(id);
            if (mostlyNumbers && Double.isNaN(value)) {
                notes.add("most ids are numbers, but " + Rows.quote(id) + " was read as a node too");
                return;
            }
            String plain = Numbers.isIndex(value, Integer.MAX_VALUE) ? Integer.toString((int) value) : id;
            if (!plain.equals(id) && find(plain) != UNKNOWN) {
                notes.add("the ids " + Rows.quote(plain) + " and " + Rows.quote(id)
                        + " are different nodes, because ids are compared as text");
                return;
            }
        }
    }

    /** Renumbers the nodes from the given one on in the order of their ids, and maps old numbers to new ones. */
    int[] sortFrom(int first) {
        int[] renumbered = IntStream.range(0, size()).toArray();
        int node = first;
        for (String id : Numbers.sorted(ids.subList(first, size()))) {
            renumbered[put(id, node)] = node;
            ids.set(node++, id);
        }
        return renumbered;
    }

    NodeIds ids() {
        return List.copyOf(ids)::get;
    }
}
