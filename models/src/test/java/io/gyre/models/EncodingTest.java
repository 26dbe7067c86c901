package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** From a node table's cells to inputs, and to scores. */
class EncodingTest {
    private static final Accounts ACCOUNTS = Accounts.generate(1, 600);

    @TempDir
    Path folder;

    private static TrainedModel fit(Dataset data) {
        return Fixtures.on(
                "cpu",
                engine -> Trainer.on(engine)
                        .epochs(20)
                        .fit(Models.sage().hidden(8).build(), data));
    }

    private static float[] logits(TrainedModel model, Dataset data) {
        return Fixtures.on("cpu", engine -> model.logits(engine, data)).values();
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theDefaultsFindRareFraudsByTheirNeighbours(String name) {
        Dataset data = Accounts.generate(2, 8000).data();
        try (Device device = Device.open(name)) {
            Report report = Trainer.on(device)
                    .fit(Models.of(Model.Kind.defaultFor(data)).build(), data)
                    .report();
            assertEquals(Metric.AVERAGE_PRECISION, report.metric());
            assertEquals(0.01, report.baseline(), 0.002);
            assertTrue(report.test() > 0.5, "" + report.test());
        }
    }

    @Test
    void emptyCellsGetTheTrainingMeanAndAFlag() {
        Dataset data = Datasets.builder(LoadOptions.defaults().withUnknownNodes(LoadOptions.UnknownNodes.ADD))
                .node("a", Map.of("split", "train", "label", 0, "town", "Oslo", "x", 1))
                .node("b", Map.of("split", "train", "label", 1, "town", "Rome", "x", 3))
                .node("c", Map.of("town", "Bern", "x", 100))
                .edge("a", "d")
                .build();
        TrainedModel model = fit(data);
        Features inputs = model.inputs(data);
        assertEquals(
                List.of("town=Bern", "town=Oslo", "town=Rome", "town:unseen", "town:empty", "x", "x:empty"),
                inputs.names());
        assertArrayEquals(
                new float[] {0, 1, 0, 0, 0, -1, 0}, inputs.pick(new int[] {0}).values());
        assertArrayEquals(
                new float[] {0, 0.5f, 0.5f, 0, 1, 0, 1},
                inputs.pick(new int[] {3}).values());
        Dataset later = Datasets.builder(model.loadOptions())
                .node("e", Map.of("town", "Graz", "x", 4))
                .build();
        assertArrayEquals(new float[] {0, 0, 0, 1, 0, 2, 0}, model.inputs(later).values());
    }

    /** One column has values only on nodes that do not train, so its units can come only from those. */
    @Test
    void unitsDoNotMatter() {
        List<float[]> results = DoubleStream.of(1, 1e6, 1e-6)
                .mapToObj(unit -> ACCOUNTS.with((id, cells) -> {
                            cells.put("amount", unit * (double) cells.get("amount"));
                            if (cells.get("channel").equals("crypto")) {
                                cells.put("turnover", unit * (id.hashCode() % 7));
                            }
                        })
                        .data())
                .map(data -> logits(fit(data), data))
                .toList();
        assertArrayEquals(results.get(0), results.get(1), 1e-4f);
        assertArrayEquals(results.get(0), results.get(2), 1e-4f);
    }

    @Test
    void whatTrainingNeverSawHasNoWeightAndIsNoted() {
        Accounts constant = ACCOUNTS.with((_, cells) -> cells.put("fee", 5));
        fit(constant.data()).save(folder);
        TrainedModel model = TrainedModel.load(folder);
        assertEquals(List.of(), model.notes(constant.table(model.loadOptions()).build()));
        Dataset later = constant.with((id, cells) -> {
                    cells.put("fee", 500);
                    cells.put("country", id.equals("acct-7") ? "NZ" : cells.get("country"));
                })
                .table(model.loadOptions())
                .node("new", Map.of("country", "DE", "channel", "web", "fee", 5))
                .build();
        assertEquals(
                List.of("\"amount\"", "\"country\""),
                model.notes(later).stream()
                        .map(note -> note.replaceAll("^[^\"]*(\"\\w+\").*", "$1"))
                        .toList());
        Dataset dearer = constant.with((_, cells) -> cells.put("fee", 500))
                .table(model.loadOptions())
                .build();
        assertArrayEquals(logits(model, constant.data()), logits(model, dearer));
    }

    @Test
    void aColumnThatIsGoneOrHasChangedItsKindIsRefusedByName() {
        TrainedModel model = fit(ACCOUNTS.data());
        for (Accounts changed : List.of(
                ACCOUNTS.with((_, cells) -> cells.remove("amount")),
                ACCOUNTS.with((_, cells) -> cells.put("amount", "high")))) {
            String message = assertThrows(
                            InputException.class,
                            () -> model.scorer(
                                    changed.table(model.loadOptions()).build()))
                    .getMessage();
            assertTrue(message.contains("\"amount\""), message);
        }
    }
}
