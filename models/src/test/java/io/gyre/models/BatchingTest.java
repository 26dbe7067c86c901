package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.partition.Partitioner;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatchingTest {
    private static final Dataset DATA = Fixtures.small();

    private static List<Epoch> history(double... scores) {
        return IntStream.range(0, scores.length)
                .mapToObj(i -> new Epoch(1, i + 1, 0, scores[i], 400))
                .toList();
    }

    @Test
    void rulesSwitchByTimeEpochsOrPlateau() {
        List<Epoch> history = history(0.5, 0.5, 0.6, 0.4, 0.6, 0.5, 0.5, 0.7);
        Function<Switch, List<Integer>> counts = rule -> IntStream.rangeClosed(0, 8)
                .mapToObj(length -> rule.count(history.subList(0, length)))
                .toList();
        assertEquals(List.of(0, 0, 0, 1, 1, 2, 2, 2, 3), counts.apply(new Switch.Seconds(1)));
        assertEquals(List.of(0, 0, 0, 1, 1, 1, 2, 2, 2), counts.apply(new Switch.Epochs(3)));
        assertEquals(List.of(0, 0, 0, 0, 0, 1, 1, 2, 2), counts.apply(new Switch.Plateau(2)));
    }

    @Property(seed = "1", tries = 40)
    void eachShareIsDealtWholeIntoAsManyBatches(
            @ForAll Selection selection,
            @ForAll @IntRange(min = 1, max = 4) int count,
            @ForAll @IntRange(min = 20, max = 2000) int size) {
        List<int[]> shares = Partitioner.METIS
                .partition(DATA.graph(), count, 0)
                .share(DATA.splitOr(0).train());
        Dealer dealer = new Dealer(DATA.graph(), shares, size, selection, 0);
        List<Deal> deals = dealer.deal(1);
        for (int i = 0; i < count; i++) {
            Deal deal = deals.get(i);
            int[] share = shares.get(i);
            assertEquals(Math.ceilDiv(1800, size * count), deal.batches());
            assertEquals(share.length, deal.size());
            int[] distinct = Arrays.stream(deal.nodes())
                    .filter(node -> node >= 0)
                    .distinct()
                    .sorted()
                    .toArray();
            assertTrue(Arrays.stream(distinct).allMatch(node -> Arrays.binarySearch(share, node) >= 0));
            assertEquals(selection != Selection.INDEPENDENT || deal.batches() == 1, distinct.length == share.length);
        }
    }

    @Test
    void batchesByClusterFetchFewerRows() {
        ToLongFunction<Selection> bytes = selection -> Fixtures.on("cpu", engine -> {
            try (Stepper stepper = Trainer.on(engine)
                    .sampler(Sampler.neighbor(5, 5).batchSize(50))
                    .features(FeatureStore.auto().withCache(0).withMatch(false))
                    .batching(Batching.fixed().withSelection(selection))
                    .stepper(Models.gcn().build(), DATA)) {
                stepper.epoch();
                return stepper.fetchedBytes();
            }
        });
        assertTrue(bytes.applyAsLong(Selection.CLUSTER) < 0.8 * bytes.applyAsLong(Selection.RANDOM));
    }

    private static List<Double> losses(String device, UnaryOperator<Trainer> setting) {
        return Fixtures.on(
                        device,
                        engine -> setting.apply(Trainer.on(engine.withDeterministic(true))
                                        .epochs(4))
                                .fit(Models.gcn().hidden(8).build(), DATA))
                .report()
                .history()
                .stream()
                .map(Epoch::loss)
                .toList();
    }

    /** Sizes past the number of training nodes, and rates under the fan-out, are other stages with the same batches. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aStageTakesOverAllStateAndEachRunStartsAtTheFirst(String device) {
        Sampler.Neighbor sampler = Sampler.neighbor(3, 3).batchSize(2000);
        List<Double> fixed = losses(device, trainer -> trainer.sampler(sampler).runs(2));
        Batching idle = new Batching(
                Selection.RANDOM, List.of(2000, 3000), List.of(0.001, 0.002), Optional.of(new Switch.Epochs(2)));
        assertEquals(
                fixed,
                losses(device, trainer -> trainer.sampler(sampler).runs(2).batching(idle)));
        for (Batching real : List.of(
                Batching.ofSizes(List.of(2000, 500), new Switch.Epochs(2)),
                Batching.ofRates(List.of(0.001, 1.0), new Switch.Epochs(2)))) {
            List<Double> changing =
                    losses(device, trainer -> trainer.sampler(sampler).runs(2).batching(real));
            IntStream.range(0, 8)
                    .forEach(epoch -> assertEquals(
                            epoch % 4 < 2, fixed.get(epoch).equals(changing.get(epoch)), "epoch " + epoch));
        }
    }

    /** An epoch's loss comes before its update, so a rate that falls after two epochs shows in the fourth. */
    @Test
    void theLearningRateDecaysAndTheClockEndsARun() {
        List<Double> fixed = losses("cpu", trainer -> trainer);
        List<Double> decayed = losses("cpu", trainer -> trainer.learningRateDecay(0.01, 2));
        assertEquals(fixed.subList(0, 3), decayed.subList(0, 3));
        assertTrue(decayed.getLast() > fixed.getLast());
        assertEquals(
                1,
                Fixtures.on(
                                "cpu",
                                engine -> Trainer.on(engine)
                                        .timeLimit(1e-9)
                                        .fit(Models.gcn().build(), DATA))
                        .report()
                        .history()
                        .size());
        assertThrows(InputException.class, () -> losses("cpu", trainer -> trainer.timeLimit(1)));
    }
}
