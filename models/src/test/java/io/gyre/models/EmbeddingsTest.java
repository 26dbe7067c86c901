package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.runtime.TestDevices;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Graphs without features. */
class EmbeddingsTest {
    private static final Dataset SMALL = Fixtures.small();
    private static final Dataset DATA =
            SMALL.withFeatures(Features.none(SMALL.graph().nodes()));

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void everySamplerLearnsFromTheEdgesAlone(String device) {
        for (Sampler sampler : List.of(
                Sampler.full(),
                Sampler.neighbor(5, 5).batchSize(500),
                Sampler.cluster().parts(8).batchSize(4))) {
            Report report = Fixtures.on(
                            device,
                            engine -> Trainer.on(engine)
                                    .epochs(12)
                                    .sampler(sampler)
                                    .fit(Models.gcn().hidden(16).build(), DATA))
                    .report();
            assertTrue(report.test() > 0.75, sampler + " scores " + report.test());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void lookingRowsUpTrainsAsTheWholeTableDoes(String device) {
        Function<UnaryOperator<Trainer>, Double> loss = setting -> Fixtures.on(
                device,
                engine -> setting.apply(Trainer.on(engine).epochs(4))
                        .fit(Models.sage().hidden(8).build(), DATA)
                        .report()
                        .history()
                        .getLast()
                        .loss());
        double whole = loss.apply(trainer -> trainer);
        assertEquals(whole, loss.apply(trainer -> trainer.reorder(true)), 1e-4);
        assertEquals(
                whole,
                loss.apply(trainer -> trainer.sampler(Sampler.neighbor(-1, -1).batchSize(3000))),
                1e-4);
    }

    @Test
    void areSavedByIdAndAnUnseenIdIsRefused() {
        Accounts accounts =
                Accounts.generate(1, 300).with((_, cells) -> cells.keySet().retainAll(Set.of("label")));
        TrainedModel trained = Fixtures.on(
                "cpu",
                engine ->
                        Trainer.on(engine).epochs(5).fit(Models.sage().hidden(4).build(), accounts.data()));
        trained.save(folder);
        TrainedModel model = TrainedModel.load(folder);
        Accounts reversed = new Accounts(
                        accounts.ids().reversed(), accounts.cells().reversed(), accounts.payments())
                .with((id, cells) -> cells.put("name", "owner of " + id));
        List<Score> actual =
                model.scorer(reversed.table(model.loadOptions()).build()).score(accounts.ids());
        List<Score> expected = trained.scorer(accounts.data()).scoreAll();
        IntStream.range(0, 300)
                .forEach(node -> assertEquals(
                        expected.get(node).score(), actual.get(node).score(), 1e-6));
        Dataset larger =
                accounts.table(model.loadOptions()).node("newcomer", Map.of()).build();
        assertTrue(assertThrows(InputException.class, () -> model.scorer(larger))
                .getMessage()
                .contains("\"newcomer\""));
    }
}
