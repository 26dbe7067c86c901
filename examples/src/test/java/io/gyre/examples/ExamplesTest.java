package io.gyre.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.format.TableBuilder;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Samples;
import io.gyre.kernels.Variant;
import io.gyre.kernels.VariantCheck;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.models.Models;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    @TempDir
    Path folder;

    @Test
    void trainsAndPredicts() throws IOException {
        TrainAndPredict.main(new String[] {"synthetic:small", folder.toString()});
        assertEquals(3001, Files.readAllLines(folder.resolve("predictions.csv")).size());
    }

    @Test
    void theServiceScoresWithASavedModel() {
        TableBuilder table = Datasets.builder(LoadOptions.defaults());
        IntStream.range(0, 40)
                .forEach(i -> table.node(
                        "n" + i,
                        Map.of("amount", i, "country", i % 2 == 0 ? "DE" : "FR", "label", i < 20 ? "small" : "large")));
        try (Device cpu = Device.open("cpu")) {
            Trainer.on(cpu).fit(Models.sage().build(), table.build()).save(folder);
        }
        assertEquals("large", ScoringService.bind(folder).score("ann").prediction());
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    @SuppressWarnings("unchecked")
    void theVariantsAgreeWithTheDefinition(String name) throws ReflectiveOperationException {
        Spmm spmm = (Spmm) new Samples(1).everyOperation(19, 37).getFirst();
        try (Device cpu = Device.open("cpu");
                Device device = Device.open(name)) {
            List<Variant<Spmm>> variants = new ArrayList<>(List.of(new PairSpmm(), new ShuffleSpmm()));
            if (name.equals("tornado")) {
                variants.add((Variant<Spmm>) Class.forName("io.gyre.examples.SplitSpmm")
                        .asSubclass(Variant.class)
                        .getConstructor()
                        .newInstance());
            }
            variants.removeIf(variant -> !device.features().containsAll(variant.needs()));
            Engine engine = Engine.on(device);
            VariantCheck check = new VariantCheck(spmm, cpu);
            for (Variant<Spmm> variant : variants) {
                assertTrue(
                        check.verify(variant.name(), device, engine.precision(), variant.tasks(spmm, engine.planner()))
                                <= 1e-5);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aModelWithAStepOfOnesOwnTrainsAndIsSaved(String name) {
        Dataset data = Datasets.open("synthetic:small", LoadOptions.defaults());
        try (Device device = Device.open(name)) {
            TrainedModel trained = Trainer.on(device)
                    .epochs(30)
                    .fit(Models.gcn().activation(new Swish()).build(), data);
            assertTrue(trained.report().test() > 0.9);
            trained.save(folder);
            assertThrows(InputException.class, () -> TrainedModel.load(folder));
            Engine engine = Engine.on(device);
            assertArrayEquals(
                    trained.logits(engine, data).values(),
                    TrainedModel.load(folder, new Swish()).logits(engine, data).values());
        }
    }

    @Test
    void swishHasTheSlopeThatItClaims() {
        float[] x = {-2.01f, -1.99f, -2};
        float[] y = new float[3];
        float[] slope = new float[3];
        Swish.value(0, 3, x, y);
        Swish.slope(0, 3, x, new float[] {1, 1, 1}, slope);
        assertEquals((y[1] - y[0]) / 0.02f, slope[2], 1e-4);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aSamplerOfOnesOwnFeedsTraining(String name) {
        try (Device device = Device.open(name)) {
            assertTrue(OwnSampler.train(device, Datasets.open("synthetic:small", LoadOptions.defaults())) > 0.75);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theSmallProductIsWhatItsCommentSays(String name) {
        try (Device device = Device.open(name)) {
            assertArrayEquals(new int[] {-4, -1}, SmallProduct.multiply(device));
        }
    }

    @Test
    void aNodeIsInItsOwnPart() {
        assertTrue(Arrays.binarySearch(SamePart.as(7, Datasets.open("synthetic:small", LoadOptions.defaults()), 0), 7)
                >= 0);
    }
}
