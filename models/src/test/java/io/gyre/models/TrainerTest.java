package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrainerTest {
    private static final Dataset SMALL = Fixtures.small();
    private static final int[] CLASSES = ((Labels.Classes) SMALL.labels()).classes();

    private static TrainedModel fit(String device, Models model, Dataset data, UnaryOperator<Trainer> settings) {
        return Fixtures.on(
                device, engine -> settings.apply(Trainer.on(engine).epochs(40)).fit(model.build(), data));
    }

    private static Dataset relabelled(Labels labels) {
        return Dataset.of(SMALL.graph(), SMALL.features(), labels);
    }

    private static Dataset twoClasses(IntPredicate isFirst) {
        int[] classes = IntStream.range(0, CLASSES.length)
                .map(node -> isFirst.test(node) ? 0 : 1)
                .toArray();
        return relabelled(new Labels.Classes(classes, List.of("fraud", "honest")));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void everyKindLearnsAndTheBestEpochIsKept(String device) {
        for (Model.Kind kind : Model.Kind.values()) {
            TrainedModel trained = fit(
                    device, Models.of(kind).layerNorm(kind == Model.Kind.GIN), SMALL, trainer -> trainer.epochs(60));
            Report report = trained.report();
            assertTrue(report.test() > 0.85, kind + " reaches " + report.test());
            assertEquals(
                    report.history().stream().mapToDouble(Epoch::valid).max().orElseThrow(), report.valid());
            Predictions predictions = Fixtures.on(device, engine -> trained.predict(engine, SMALL));
            assertEquals(report.valid(), accuracy(predictions, SMALL.splitOr(0).valid()));
            assertEquals(report.test(), accuracy(predictions, SMALL.splitOr(0).test()));
        }
    }

    private static double accuracy(Predictions predictions, int[] nodes) {
        return Arrays.stream(nodes)
                        .filter(node -> predictions.labels(node).equals(List.of("" + CLASSES[node])))
                        .count()
                / (double) nodes.length;
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aSeedDecidesEveryBit(String device) {
        List<float[]> logits = IntStream.of(7, 7, 8)
                .mapToObj(seed -> fit(
                        device,
                        Models.sage().layers(3),
                        SMALL,
                        trainer -> trainer.epochs(5).seed(seed)))
                .map(trained -> Fixtures.on(
                        device, engine -> trained.logits(engine, SMALL).values()))
                .toList();
        assertArrayEquals(logits.get(0), logits.get(1));
        assertNotEquals(logits.get(0)[0], logits.get(2)[0]);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aLaterRunIsJustLikeAFirstOneWithItsSeed(String device) {
        Report second = fit(
                        device,
                        Models.gcn(),
                        SMALL,
                        trainer -> trainer.epochs(4).seed(3).runs(2))
                .report();
        Report alone = fit(
                        device,
                        Models.gcn(),
                        SMALL,
                        trainer -> trainer.epochs(4).seed(4))
                .report();
        assertEquals(
                alone.history().getLast().loss(), second.history().getLast().loss());
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void everyDeviceTakesTheSameSteps(String device) {
        for (Model.Kind kind : Model.Kind.values()) {
            Dataset data = Fixtures.fitFor(kind, Fixtures.random(5, 50, 9, 1));
            Models model = Models.of(kind).hidden(12);
            List<Epoch> expected = fit("cpu", model, data, trainer -> trainer.epochs(3))
                    .report()
                    .history();
            List<Epoch> actual = fit(device, model, data, trainer -> trainer.epochs(3))
                    .report()
                    .history();
            for (int i = 0; i < 3; i++) {
                assertEquals(expected.get(i).loss(), actual.get(i).loss(), 1e-4);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aDivergingRunStopsAndNamesTheEpoch(String device) {
        for (double rate : new double[] {1e6, 1e30}) {
            String message = assertThrows(
                            DivergedException.class,
                            () -> fit(device, Models.gcn(), SMALL, trainer -> trainer.learningRate(rate)))
                    .getMessage();
            assertTrue(message.matches("training diverged at epoch [12]: .*"), message);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void learnsMultipleLabels(String device) {
        float[] marks = new float[CLASSES.length * 5];
        for (int node = 0; node < CLASSES.length; node++) {
            marks[node * 5 + CLASSES[node]] = 1;
            marks[node * 5 + (CLASSES[node] + 1) % 5] = 1;
        }
        Dataset data = relabelled(new Labels.Multi(marks, List.of("a", "b", "c", "d", "e")));
        Report report = fit(device, Models.gcn(), data, trainer -> trainer).report();
        assertEquals(Metric.MICRO_F1, report.metric());
        assertTrue(report.test() > 0.85, "" + report.test());
    }

    @Test
    void twoClassesScoreTheRarerOneUnlessToldOtherwise() {
        Dataset data = twoClasses(node -> CLASSES[node] == 0);
        TrainedModel rarer = fit("cpu", Models.gcn(), data, trainer -> trainer);
        TrainedModel told = fit("cpu", Models.gcn(), data, trainer -> trainer.positive("honest"));
        assertEquals(Metric.ROC_AUC, rarer.report().metric());
        assertTrue(rarer.report().test() > 0.95);
        Predictions fraud = Fixtures.on("cpu", engine -> rarer.predict(engine, data));
        Predictions honest = Fixtures.on("cpu", engine -> told.predict(engine, data));
        for (int node = 0; node < fraud.size(); node++) {
            assertEquals(
                    fraud.score(node) > 0.5 ? "fraud" : "honest",
                    fraud.labels(node).getFirst());
            assertEquals(1, fraud.score(node) + honest.score(node), 1e-9);
        }
        Dataset skewed = twoClasses(node -> CLASSES[node] == 0 && node % 4 == 0);
        assertEquals(
                Metric.AVERAGE_PRECISION,
                fit("cpu", Models.gcn(), skewed, trainer -> trainer.epochs(1))
                        .report()
                        .metric());
    }

    @Test
    void standardScalingMakesUnitsIrrelevant() {
        float[] values = SMALL.features().values().clone();
        int columns = SMALL.features().columns();
        for (int i = 0; i < values.length; i += columns) {
            values[i] = values[i] * 1e6f + 3e6f;
        }
        Dataset other = Dataset.of(SMALL.graph(), Features.of(CLASSES.length, columns, values), SMALL.labels())
                .withSplit(SMALL.splitOr(0));
        UnaryOperator<Trainer> settings = trainer -> trainer.epochs(5).scale(Scale.STANDARD);
        assertEquals(
                fit("cpu", Models.gcn(), SMALL, settings).report().loss(),
                fit("cpu", Models.gcn(), other, settings).report().loss(),
                1e-4);
    }

    @Test
    void withoutValidationNodesTheLastEpochIsKept() {
        Dataset data = SMALL.withSplit(new Split(SMALL.splitOr(0).train(), new int[0], new int[0]));
        Report report = fit(
                        "cpu", Models.gcn(), data, trainer -> trainer.epochs(4).runs(2))
                .report();
        assertEquals(4, report.runs().getLast().best().number());
        assertEquals(Double.NaN, report.test());
    }

    @Test
    void refusesWhatCannotBeTrained() {
        assertRefused("no labels", relabelled(new Labels.None()), trainer -> trainer);
        assertRefused(
                "take no --scale",
                Dataset.of(SMALL.graph(), Features.none(CLASSES.length), SMALL.labels()),
                trainer -> trainer.scale(Scale.ROWS));
        assertRefused("of one class", twoClasses(_ -> true), trainer -> trainer);
        assertRefused("roc-auc needs two classes", SMALL, trainer -> trainer.metric(Metric.ROC_AUC));
        assertRefused("fraud and honest", twoClasses(node -> node % 2 == 0), trainer -> trainer.positive("x"));
    }

    private static void assertRefused(String cause, Dataset data, UnaryOperator<Trainer> settings) {
        String message = assertThrows(InputException.class, () -> fit("cpu", Models.gcn(), data, settings))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }
}
