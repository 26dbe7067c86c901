package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.synthetic.Placeholders;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Sampler;
import io.gyre.models.batches.Batch;
import java.util.List;
import java.util.Locale;

/** One of QGTC's models on one graph, written as {@code gcn:2:synthetic:arxiv}, where 2 is the width in bits. */
record PassCase(Model.Kind kind, int bits, String graph) {
    private static final int PARTS = 1500;

    /** A graph without features or labels gets random ones, as many as artist has in QGTC. */
    private static final int FEATURES = 100;

    private static final int CLASSES = 12;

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

    Dataset data() {
        return withFeatures(graph);
    }

    static Dataset withFeatures(String graph) {
        Dataset data = Datasets.open(graph, LoadOptions.defaults());
        return Placeholders.fill(
                data.features().columns() > 0 ? data : data.withLabels(new Labels.None()), FEATURES, CLASSES, 0);
    }

    static List<Batch> batches(Dataset data) {
        return Sampler.cluster()
                .parts(Math.min(PARTS, data.graph().nodes()))
                .cut(data.graph(), 0)
                .all(0);
    }
}
