package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScorerTest {
    static Stream<Models> models() {
        return Stream.concat(
                Stream.of(Model.Kind.values())
                        .flatMap(kind -> Stream.of(
                                Models.of(kind).layers(1),
                                Models.of(kind).layers(3).layerNorm(true).residual(true))),
                Fixtures.WITHOUT_ATTENTION.stream()
                        .flatMap(kind -> Stream.of(
                                Models.of(kind).bits(3),
                                Preset.REDDIT.model(kind).layers(2).activation(Activation.maxK(3)))));
    }

    private static void assertSame(List<Score> expected, List<Score> actual) {
        assertEquals(expected.size(), actual.size());
        for (int i = 0; i < expected.size(); i++) {
            assertEquals(expected.get(i).id(), actual.get(i).id());
            assertEquals(expected.get(i).labels(), actual.get(i).labels());
            assertEquals(expected.get(i).score(), actual.get(i).score(), 1e-6);
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void aNeighbourhoodGivesWhatTheWholeGraphDoes(Models models) {
        Model model = models.hidden(8).build();
        Dataset data = model.isQuantized()
                ? Fixtures.unweighted(1, 400, 6)
                : Fixtures.fitFor(model.kind(), Fixtures.random(1, 400, 6, 1));
        TrainedModel trained = Fixtures.on(
                "cpu", engine -> Trainer.on(engine).epochs(3).degree(true).fit(model, data));
        List<Score> all =
                Fixtures.on("cpu", engine -> trained.predict(engine, data)).scores(data.ids());
        Scorer scorer = trained.scorer(data);
        assertEquals(all, scorer.scoreAll());
        SplittableRandom random = new SplittableRandom(1);
        List<List<Score>> requests =
                new ArrayList<>(List.of(List.of(all.getLast()), List.of(all.get(5), all.get(5)), List.of(), all));
        IntStream.range(0, 20)
                .forEach(i -> requests.add(
                        random.ints(1 + i % 4, 0, 400).mapToObj(all::get).toList()));
        requests.forEach(asked ->
                assertSame(asked, scorer.score(asked.stream().map(Score::id).toList())));
    }

    @Test
    void eightThreadsShareOneScorer() throws InterruptedException, ExecutionException {
        Dataset data = Accounts.generate(1, 500).data();
        Scorer scorer = Fixtures.on(
                        "cpu",
                        engine -> Trainer.on(engine).epochs(5).fit(Models.gcn().build(), data))
                .scorer(data);
        List<Score> all = scorer.scoreAll();
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<Score> actual = new ArrayList<>();
            for (Future<Score> score : threads.invokeAll(all.stream()
                    .<Callable<Score>>map(one -> () -> scorer.score(one.id()))
                    .toList())) {
                actual.add(score.get());
            }
            assertSame(all, actual);
        }
        assertFalse(scorer.has("acct-500"));
        assertTrue(assertThrows(InputException.class, () -> scorer.score("acct-500"))
                .getMessage()
                .contains("\"acct-500\""));
    }
}
