package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.models.Model;
import io.gyre.models.Models;
import java.util.Locale;

/** One of QGTC's models on one graph, written as {@code gcn:2:synthetic:arxiv}, where 2 is the width in bits. */
record PassCase(Model.Kind kind, int bits, String graph) {
    static PassCase parse(String input) {
        String[] words = input.split(":", 3);
        InputException.require(words[1].matches("[1-8]"), "--bits", words[1], "1 to 8");
        return new PassCase(
                Model.Kind.valueOf(words[0].toUpperCase(Locale.ROOT)), Integer.parseInt(words[1]), words[2]);
    }

    /** Cluster-GCN is 16 wide and batched GIN 64, both in three layers. */
    Model model() {
        return Models.of(kind)
                .layers(3)
                .hidden(kind == Model.Kind.GCN ? 16 : 64)
                .build();
    }
}
