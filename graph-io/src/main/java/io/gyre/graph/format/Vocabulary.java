package io.gyre.graph.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct texts in the order in which they first come. */
final class Vocabulary {
    private final Map<String, Integer> codes = new HashMap<>();
    private final List<String> texts = new ArrayList<>();

    int code(String text) {
        int code = codes.computeIfAbsent(text, _ -> texts.size());
        if (code == texts.size()) {
            texts.add(text);
        }
        return code;
    }

    List<String> texts() {
        return texts;
    }
}
