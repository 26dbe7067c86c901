package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RealGraphsTest {
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void modelsTrainedByPygGiveItsLogits(String device) {
        Dataset cora = Datasets.open(Fixtures.real("cora-ogb"));
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Path export = Fixtures.real("pyg-exports/cora-ogb-" + kind.name().toLowerCase(Locale.ROOT));
            TrainedModel model = TrainedModel.fromPyg(export.resolve("model.safetensors"), cora, Scale.ROWS, List.of());
            assertEquals(Models.of(kind).hidden(16).build(), model.model());
            float[] actual =
                    Fixtures.on(device, engine -> model.logits(engine, cora)).values();

            float[] expected = Datasets.matrix(export.resolve("logits.npy")).values();
            assertArrayEquals(expected, actual, 1e-4f, kind.name());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theDefaultsReach79PercentOnCora(String name) {
        try (Device device = Device.open(name)) {
            double test = Trainer.on(device)
                    .fit(Models.gcn().build(), Datasets.open(Fixtures.real("cora-ogb")))
                    .report()
                    .test();
            assertTrue(test >= 0.79, "" + test);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void fourBitsReach79PercentOnCora(String name) {
        try (Device device = Device.open(name)) {
            double test = Trainer.on(device)
                    .scale(Scale.ROWS)
                    .fit(Models.gcn().bits(4).build(), Datasets.open(Fixtures.real("cora-ogb")))
                    .report()
                    .test();
            assertTrue(test >= 0.79, "" + test);
        }
    }
}
