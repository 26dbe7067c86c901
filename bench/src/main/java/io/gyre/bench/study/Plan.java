package io.gyre.bench.study;

import io.gyre.graph.InputException;
import io.gyre.models.Model;
import io.gyre.models.Scale;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What a study holds fixed.
 *
 * @param fanouts the seeds' hop first; the model has a layer for each
 * @param batchSize if empty 1024, or an eighth of the training nodes where that is less
 * @param seconds the training time of each setting, in the studies of convergence
 * @param epochs the most epochs in that time
 * @param parts for the study of partitioners
 * @param budget the bytes of a cache; if empty, a tenth of the features'
 */
public record Plan(
        Model.Kind kind,
        int hidden,
        List<Integer> fanouts,
        OptionalInt batchSize,
        double learningRate,
        Optional<Scale> scale,
        double seconds,
        int epochs,
        int parts,
        OptionalLong budget,
        long seed) {
    public Plan {
        fanouts = List.copyOf(fanouts);
        InputException.require(seconds > 0, "--seconds", seconds, "a number above 0");
        InputException.require(parts >= 2, "--parts", parts, "2 or more");
    }

    /** NeutronBench's base setting: GCN of width 128, with the fan-outs 10 and 25. */
    public static Plan defaults() {
        return new Plan(
                Model.Kind.GCN,
                128,
                List.of(10, 25),
                OptionalInt.empty(),
                0.01,
                Optional.empty(),
                2,
                50,
                4,
                OptionalLong.empty(),
                0);
    }
}
