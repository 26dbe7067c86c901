package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Labels;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MetricTest {
    @Test
    void twoClassesByHand() {
        List<String> names = List.of("no", "yes");
        Labels labels = new Labels.Classes(new int[] {0, 0, 1, 1}, names);
        // The log-odds of "yes" are -3, -1, -2 and 40; a probability could not tell the last from 30.
        Predictions predictions =
                new Predictions(new Target(names, false, 1), new int[] {0, 0, 0, 1}, new float[] {3, 1, 2, 40});
        int[] nodes = {0, 1, 2, 3};
        assertEquals(0.75, Metric.ACCURACY.score(predictions, labels, nodes));
        assertEquals(0.75, Metric.ROC_AUC.score(predictions, labels, nodes));
        assertEquals((1 + 2 / 3.0) / 2, Metric.AVERAGE_PRECISION.score(predictions, labels, nodes), 1e-12);
    }

    @Test
    void multipleLabelsByHand() {
        List<String> names = List.of("a", "b", "always");
        Labels labels = new Labels.Multi(new float[] {1, 0, 1, 0, 1, 1}, names);
        Predictions predictions =
                new Predictions(new Target(names, true, -1), new int[0], new float[] {2, 1, 1, -1, -2, 1});
        assertEquals(2 * 3 / (2 * 3 + 2.0), Metric.MICRO_F1.score(predictions, labels, new int[] {0, 1}));
        assertEquals(0.5, Metric.ROC_AUC.score(predictions, labels, new int[] {0, 1}));
        assertEquals(List.of("always"), predictions.labels(1));
    }

    @Property(tries = 100, seed = "1")
    void rocAucCountsPairsAndHalvesTies(@ForAll long seed) {
        int[] scores = new Random(seed).ints(30, -3, 3).toArray();
        double wins = 0;
        for (int positive = 0; positive < 10; positive++) {
            for (int negative = 10; negative < 30; negative++) {
                wins += (Integer.signum(scores[positive] - scores[negative]) + 1) / 2.0;
            }
        }
        assertEquals(wins / 200, new Ranking(30, i -> scores[i], i -> i < 10).rocAuc(), 1e-12);
        assertEquals(1 / 3.0, new Ranking(30, _ -> scores[0], i -> i < 10).averagePrecision(), 1e-12);
    }
}
