package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectiveTest {
    /** A fifth of the nodes are rare, and nothing tells them from the others. */
    private static Dataset alike(boolean multi) {
        float[] marks = new float[100];
        IntStream.range(0, 20).forEach(node -> marks[5 * node] = 1);
        int[] all = IntStream.range(0, 100).toArray();
        return Dataset.of(
                        Graph.builder(100).build(),
                        Features.of(100, 1, new float[100]),
                        multi
                                ? new Labels.Multi(marks, List.of("rare"))
                                : new Labels.Classes(
                                        Arrays.stream(all)
                                                .map(node -> (int) marks[node])
                                                .toArray(),
                                        List.of("common", "rare")))
                .withSplit(new Split(all, new int[0], new int[0]));
    }

    /** The best that such a model can do is the weighted share of the rare class. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void classWeightsMoveScoresToTheWeightedShare(String device) {
        Map<ClassWeight, Double> shares = Map.of(
                ClassWeight.none(), 0.2, ClassWeight.balanced(), 0.5, ClassWeight.of(Map.of("rare", 12.0)), 0.75);
        for (boolean multi : List.of(false, true)) {
            Dataset data = alike(multi);
            for (Sampler sampler : List.of(
                    Sampler.full(),
                    Sampler.neighbor(1),
                    Sampler.cluster().parts(2).batchSize(2))) {
                shares.forEach((weight, share) -> assertEquals(
                        share,
                        Fixtures.on(
                                        device,
                                        engine -> Trainer.on(engine)
                                                .epochs(80)
                                                .learningRate(0.1)
                                                .sampler(sampler)
                                                .classWeight(weight)
                                                .fit(Models.gcn().layers(1).build(), data)
                                                .predict(engine, data))
                                .score(0),
                        0.01,
                        weight + " with " + sampler));
            }
        }
    }

    @Test
    void patienceEndsARunAfterItsLastGain() {
        Function<Integer, Report> fit = patience -> Fixtures.on(
                "cpu",
                engine -> Trainer.on(engine)
                        .epochs(150)
                        .patience(patience)
                        .fit(Models.gcn().build(), Fixtures.small())
                        .report());
        List<Epoch> history = fit.apply(7).history();
        double best = history.stream().mapToDouble(Epoch::valid).max().orElseThrow();
        assertEquals(
                history.size() - 7,
                history.stream()
                        .filter(epoch -> epoch.valid() == best)
                        .findFirst()
                        .orElseThrow()
                        .number());
        assertEquals(150, fit.apply(150).history().size());
    }

    @Test
    void theBaselineAnswersWithTheCommonestTrainingClass() {
        Dataset data = alike(false).withSplit(new Split(new int[] {0, 5, 1}, new int[0], new int[] {10, 2, 3, 4}));
        Map.of(Metric.ACCURACY, 0.25, Metric.ROC_AUC, 0.5, Metric.AVERAGE_PRECISION, 0.25)
                .forEach((metric, expected) -> assertEquals(
                        expected,
                        Fixtures.on(
                                        "cpu",
                                        engine -> Trainer.on(engine)
                                                .epochs(1)
                                                .metric(metric)
                                                .fit(Models.gcn().build(), data))
                                .report()
                                .baseline()));
    }
}
