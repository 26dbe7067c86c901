package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RealGraphsTest {
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void modelsTrainedByPygGiveItsLogits(String device) throws IOException {
        Dataset cora = Datasets.open(Fixtures.real("cora-ogb"));
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Path export = Fixtures.real("pyg-exports/cora-ogb-" + kind.name().toLowerCase(Locale.ROOT));
            Description description = new Description(
                    Models.of(kind).hidden(16).build(),
                    cora.features().columns(),
                    new Scaler(Scale.ROWS, List.of(), List.of()),
                    new Target(cora.labels().names(), false, -1),
                    cora.options());
            Path file = export.resolve("model.safetensors");
            TrainedModel model = new TrainedModel(
                    description, ModelFolder.weights(description, file, Files.readAllBytes(file)), Optional.empty());
            float[] actual =
                    Fixtures.on(device, engine -> model.logits(engine, cora)).values();

            byte[] npy = Files.readAllBytes(export.resolve("logits.npy"));
            float[] expected = new float[2708 * 7];
            ByteBuffer.wrap(npy, npy.length - 4 * expected.length, 4 * expected.length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .get(expected);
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
