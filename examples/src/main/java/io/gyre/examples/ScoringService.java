package io.gyre.examples;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.models.Score;
import io.gyre.models.Scorer;
import io.gyre.models.TrainedModel;
import java.nio.file.Path;
import java.util.Map;

/** Loads the model in the folder that the first argument names, and scores accounts of a graph that it builds in memory. */
public final class ScoringService {
    private ScoringService() {}

    public static void main(String[] arguments) {
        Scorer scorer = bind(Path.of(arguments[0]));
        Score ann = scorer.score("ann");
        System.out.println(ann.prediction() + " " + ann.score());
    }

    static Scorer bind(Path folder) {
        TrainedModel model = TrainedModel.load(folder);
        Dataset today = Datasets.builder(model.loadOptions())
                .node("ann", Map.of("amount", 1200.5, "country", "DE"))
                .node("bob", Map.of("country", "FR"))
                .edge("ann", "bob")
                .build();
        model.notes(today).forEach(System.err::println);
        return model.scorer(today);
    }
}
