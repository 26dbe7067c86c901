package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.runtime.TestDevices;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MaxKTest {
    private static final Dataset DATA = Fixtures.random(1, 60, 9, 1);

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void trainingUsesBothSparseProductsAndAgreesWithTheDefinitions(String device) {
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Model model = Models.of(kind)
                    .layers(3)
                    .hidden(40)
                    .activation(Activation.maxK(3))
                    .build();
            Set<String> used = new HashSet<>();
            double[] actual = Fixtures.on(
                    device,
                    engine -> losses(Trainer.on(engine.withLog(name -> used.add(name.split(":", 2)[0]))), model, DATA));
            assertTrue(used.containsAll(Set.of("topk", "spgemm", "sspmm")), used.toString());
            assertArrayEquals(
                    Fixtures.on("cpu", cpu -> losses(Trainer.on(cpu.withPortable(true)), model, DATA)), actual, 1e-4);
        }
    }

    @Test
    void aLargeKTakesTheDensePath() {
        Set<String> used = new HashSet<>();
        Model model = Models.sage()
                .layers(3)
                .hidden(32)
                .activation(Activation.maxK(16))
                .build();
        Fixtures.on(
                "cpu", cpu -> losses(Trainer.on(cpu.withLog(name -> used.add(name.split(":", 2)[0]))), model, DATA));
        assertTrue(used.contains("topk") && !used.contains("spgemm") && !used.contains("sspmm"), used.toString());
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void deterministicRunsGiveTheSameBits(String device) {
        Model model = Models.sage()
                .layers(3)
                .hidden(64)
                .activation(Activation.maxK(4))
                .build();
        Supplier<double[]> run = () -> Fixtures.on(
                device, engine -> losses(Trainer.on(engine.withDeterministic(true)), model, Fixtures.small()));
        assertArrayEquals(run.get(), run.get());
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void presetsLearnAndComeBackFromDisk(String device, @TempDir Path folder) {
        Dataset data = Fixtures.small();
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Model model = Preset.OGBN_PRODUCTS
                    .model(kind)
                    .layers(2)
                    .hidden(32)
                    .activation(Activation.maxK(8))
                    .build();
            TrainedModel trained = Fixtures.on(
                    device,
                    engine -> Preset.OGBN_PRODUCTS.trainer(engine).epochs(40).fit(model, data));
            assertTrue(
                    trained.report().test() > 0.8,
                    kind + ": " + trained.report().test());
            trained.saveOver(folder);
            assertEquals(model, TrainedModel.load(folder).model());
            assertArrayEquals(
                    Fixtures.on(device, engine -> trained.logits(engine, data)).values(),
                    Fixtures.on(device, engine -> TrainedModel.load(folder).logits(engine, data))
                            .values());
        }
    }

    @Test
    void aPresetsLoopsAreThoseOfAGraphThatHasThem() {
        Dataset data = Fixtures.unweighted(2, 40, 5);
        Graph.Builder looped = Graph.builder(40).directed(true);
        for (int node = 0; node < 40; node++) {
            looped.add(node, node);
            for (int edge = data.graph().offsets()[node]; edge < data.graph().offsets()[node + 1]; edge++) {
                looped.add(data.graph().sources()[edge], node);
            }
        }
        Dataset withLoops = Dataset.of(looped.build(), data.features(), data.labels());
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Models models = Preset.REDDIT.model(kind).hidden(32).activation(Activation.maxK(2));
            Model adding = models.build();
            Model plain = models.form(Model.Form.BLOCKS).build();
            assertArrayEquals(
                    Fixtures.on("cpu", cpu -> losses(Trainer.on(cpu), plain, withLoops)),
                    Fixtures.on("cpu", cpu -> losses(Trainer.on(cpu), adding, data)),
                    1e-4);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void combinesWithBitsAndClusters(String device) {
        Models models = Models.sage().layers(3).hidden(100).activation(Activation.maxK(8));
        Sampler clusters = Sampler.cluster().parts(8).batchSize(4);
        assertTrue(Fixtures.on(
                                device,
                                engine -> Trainer.on(engine)
                                        .epochs(10)
                                        .sampler(clusters)
                                        .fit(models.build(), Fixtures.small()))
                        .report()
                        .test()
                > 0.8);
        assertTrue(Fixtures.on(
                                device,
                                engine -> Trainer.on(engine)
                                        .epochs(20)
                                        .fit(models.bits(4).build(), Fixtures.small()))
                        .report()
                        .test()
                > 0.8);
    }

    private static double[] losses(Trainer trainer, Model model, Dataset data) {
        return trainer.epochs(2).learningRate(1e-3).fit(model, data).report().history().stream()
                .mapToDouble(Epoch::loss)
                .toArray();
    }
}
