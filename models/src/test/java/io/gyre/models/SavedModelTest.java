package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.models.files.Safetensors;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedModelTest {
    private static final Dataset DATA = Fixtures.random(1, 30, 2, 1);

    @TempDir
    Path folder;

    private static TrainedModel fit(Dataset data) {
        Model model = Models.gin().hidden(4).layerNorm(true).build();
        return Fixtures.on(
                "cpu",
                engine -> Trainer.on(engine).epochs(2).scale(Scale.STANDARD).fit(model, data));
    }

    private static float[] logits(TrainedModel model, Dataset data) {
        return Fixtures.on("cpu", engine -> model.logits(engine, data)).values();
    }

    private static Dataset withColumns(float[] values, String... names) {
        return Dataset.of(DATA.graph(), Features.of(30, names.length, values, List.of(names)), DATA.labels());
    }

    private static void assertRefused(String cause, Executable action) {
        String message = assertThrows(InputException.class, action).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void comesBackBitForBitAndIsNotOverwrittenUnasked() {
        TrainedModel trained = fit(DATA);
        trained.save(folder);
        assertRefused(
                "already holds a model", () -> fit(Fixtures.random(2, 30, 3, 1)).save(folder));
        assertArrayEquals(logits(trained, DATA), logits(TrainedModel.load(folder), DATA));
        assertEquals(trained.loadOptions(), TrainedModel.load(folder).loadOptions());
    }

    /** The logits are PyTorch Geometric's, except for version 2, which holds a quantized model. */
    @ParameterizedTest
    @ValueSource(strings = {"1", "2", "3", "4", "4-embeddings"})
    void aModelOfEachFormatVersionStillOpens(String version) throws URISyntaxException, IOException {
        Path saved =
                Path.of(SavedModelTest.class.getResource("/format-" + version).toURI());
        TrainedModel model = TrainedModel.load(saved);
        float[] logits = logits(model, Datasets.open(saved, model.loadOptions()));
        List<String> expected = Files.readAllLines(saved.resolve("logits.txt"));
        assertEquals(expected.size(), logits.length);
        for (int i = 0; i < logits.length; i++) {
            assertEquals(Float.parseFloat(expected.get(i)), logits[i], 1e-5);
        }
    }

    @Test
    void matchesColumnsByNameAndRefusesDataThatDoesNotFit() {
        float[] values = DATA.features().values();
        float[] swapped = new float[90];
        for (int node = 0; node < 30; node++) {
            swapped[3 * node] = values[2 * node + 1];
            swapped[3 * node + 2] = values[2 * node];
        }
        TrainedModel trained = fit(withColumns(values, "age", "amount"));
        assertArrayEquals(
                logits(trained, withColumns(values, "age", "amount")),
                logits(trained, withColumns(swapped, "amount", "new", "age")));
        assertRefused("no column \"amount\"", () -> logits(trained, withColumns(values, "age", "other")));
        assertRefused("has 3 features", () -> logits(fit(DATA), Fixtures.random(1, 30, 3, 1)));
        Graph unweighted = Graph.builder(30).directed(true).add(0, 1).build();
        assertRefused(
                "with edge weights", () -> logits(fit(DATA), Dataset.of(unweighted, DATA.features(), DATA.labels())));
        Graph undirected = Graph.builder(30).add(0, 1, 2).build();
        assertRefused(
                "a directed graph", () -> logits(fit(DATA), Dataset.of(undirected, DATA.features(), DATA.labels())));
    }

    @Test
    void damageIsRefusedByFile() throws IOException {
        assertRefused("holds no model.json", () -> TrainedModel.load(folder));
        fit(DATA).save(folder);
        Path json = folder.resolve("model.json");
        String good = Files.readString(json);
        for (String bad : List.of(
                "",
                "[]",
                good.substring(0, 99),
                good.replace("\"layers\"", "\"x\""),
                good.replace("\"features\" : 2", "\"features\" : 3"),
                good.replace("\"layers\" : 2", "\"layers\" : 0"))) {
            Files.writeString(json, bad);
            assertRefused("model.json", () -> TrainedModel.load(folder));
        }
        Files.writeString(json, good.replace("\"version\" : 4", "\"version\" : 99"));
        assertRefused("newer Gyre", () -> TrainedModel.load(folder));
        Files.writeString(json, good.replace("\"hidden\" : 4", "\"hidden\" : 5"));
        assertRefused("has no tensor convs.0.nn.lins.0.weight of shape [5, 2]", () -> TrainedModel.load(folder));

        Files.writeString(json, good);
        Path weights = folder.resolve("model.safetensors");
        byte[] whole = Files.readAllBytes(weights);
        for (int length : new Random(1).ints(50, 0, whole.length).toArray()) {
            assertRefused("model.safetensors", () -> Safetensors.decode(weights, Arrays.copyOf(whole, length)));
        }
        whole[whole.length - 3] ^= 1;
        Files.write(weights, whole);
        assertRefused("model.safetensors: is damaged", () -> TrainedModel.load(folder));
    }
}
