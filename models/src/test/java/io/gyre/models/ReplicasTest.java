package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.graph.partition.Partitioner;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplicasTest {
    private static final Dataset DATA = Fixtures.unweighted(1, 300, 8);
    private static final Split SPLIT = DATA.splitOr(0);
    private static final Sampler.Neighbor SAMPLER = Sampler.neighbor(3, 2);

    private static SampledSetup setup(
            Engine engine, Model model, Sampler.Sampled sampler, FeatureStore store, int batchSize, int... ends) {
        List<int[]> shares = IntStream.range(0, ends.length)
                .mapToObj(i -> Arrays.copyOfRange(SPLIT.train(), i == 0 ? 0 : ends[i - 1], ends[i]))
                .toList();
        return SampledSetup.of(
                Sharing.replicas(ends.length)
                        .engines(engine.withPrecision(Precision.FP32).withDeterministic(true)),
                Fixtures.describe(model, DATA),
                DATA,
                SPLIT,
                new Objective(1e-3f, new float[0], new BitSet()),
                sampler,
                store,
                new Dealer(DATA.graph(), shares, batchSize, Selection.RANDOM, 0));
    }

    /** The summed loss, and then Adam's first moments, which are linear in the gradients, and all other state. */
    private static double[] outcome(SampledJob job, List<Deal> deals) {
        try (job) {
            job.restart(0, 0.01f);
            return DoubleStream.concat(
                            DoubleStream.of(job.steps(deals, 0, deals.getFirst().batches())
                                    .loss()),
                            job.state().arrays().values().stream()
                                    .flatMapToDouble(values ->
                                            IntStream.range(0, values.length).mapToDouble(i -> values[i])))
                    .toArray();
        }
    }

    private static Deal joined(List<Deal> deals, int size) {
        int[] nodes = IntStream.range(0, deals.getFirst().batches())
                .flatMap(batch -> IntStream.concat(
                                deals.stream()
                                        .flatMapToInt(deal -> Arrays.stream(
                                                deal.nodes(), batch * deal.batchSize(), (batch + 1) * deal.batchSize()))
                                        .filter(node -> node >= 0),
                                IntStream.generate(() -> -1))
                        .limit(size))
                .toArray();
        return new Deal(nodes, size, deals.getFirst().seed());
    }

    /** Of the 180 training nodes the shares are equal, unequal, and too small to fill every step. Dropout is on. */
    @ParameterizedTest
    @MethodSource("io.gyre.models.GradientTest#cases")
    void replicasMakeTheUpdateOfTheJoinedBatch(String name, Model.Kind kind) {
        Model model = Models.of(kind).hidden(8).build();
        try (Device device = Device.open(name)) {
            Engine engine = Engine.on(device);
            for (int[] ends : List.of(new int[] {90, 180}, new int[] {131, 180}, new int[] {0, 178, 180})) {
                SampledSetup several = setup(engine, model, SAMPLER, FeatureStore.auto(), 60 / ends.length, ends);
                List<Deal> deals = several.dealer().deal(1);
                assertArrayEquals(
                        outcome(
                                new SampledJob(setup(engine, model, SAMPLER, FeatureStore.auto(), 64, 180)),
                                List.of(joined(deals, 64))),
                        outcome(new SampledJob(several), deals),
                        2e-5);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void overflowsStoresAndSamplersChangeNothing(String name) {
        Model model = Models.sage().hidden(8).build();
        try (Device device = Device.open(name)) {
            List<String> log = new ArrayList<>();
            Engine engine = Engine.on(device).withLog(log::add);
            BiFunction<Sampler.Sampled, FeatureStore, SampledSetup> setups =
                    (sampler, store) -> setup(engine, model, sampler, store, 15, 2, 60, 180);
            SampledSetup plain = setups.apply(SAMPLER, FeatureStore.auto());
            List<Deal> deals = plain.dealer().deal(1);
            double[] expected = outcome(new SampledJob(plain), deals);

            log.clear();
            // There is room for the second replica's batch, so only the third overflows.
            Capacity tight = Capacity.of(plain.sample(deals.get(1), 0))
                    .withSeeds(plain.dealer().batchSize());
            assertArrayEquals(
                    expected, outcome(new SampledJob(setups.apply(SAMPLER, FeatureStore.auto()), tight), deals), 2e-5);
            assertTrue(log.stream().filter(line -> line.contains("room for")).count() > 3, log.toString());

            Sampler.Own own = Sampler.own(new NeighborSampler(DATA.graph(), SAMPLER.hops(2)), 15);
            assertArrayEquals(
                    expected, outcome(new SampledJob(setups.apply(own, FeatureStore.auto()), tight), deals), 2e-5);
            if (device.features().contains(Device.Feature.HOST_ROWS)) {
                assertArrayEquals(
                        expected,
                        outcome(
                                new SampledJob(setups.apply(
                                        SAMPLER, FeatureStore.auto().withCache(0.2))),
                                deals),
                        2e-5);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void replicasLearnAndOnCudaTheHostNeverWaitsForAStep(String name) {
        try (Device device = Device.open(name)) {
            IntFunction<Trainer> trainer = size -> Trainer.on(device)
                    .sampler(SAMPLER.batchSize(size))
                    .sharing(Sharing.replicas(2).by(Partitioner.METIS_VET));
            assertTrue(trainer.apply(100)
                            .epochs(6)
                            .fit(Models.gcn().bits(4).build(), Fixtures.small())
                            .report()
                            .test()
                    > 0.85);
            IntToLongFunction waits = size -> {
                try (Stepper stepper = trainer.apply(size).stepper(Models.sage().build(), DATA)) {
                    long before = device.counters().get(Counters.Event.WAITS);
                    stepper.epoch();
                    return device.counters().get(Counters.Event.WAITS) - before;
                }
            };
            assertEquals(name.equals("cuda"), waits.applyAsLong(90) == waits.applyAsLong(10));
        }
    }

    /** In the path 0-1-2-3, cut in the middle, nodes 1 and 2 train with one hop. */
    @Test
    void costsAreCountedWhereTheEdgesAndFeaturesLie() {
        Graph path = Graph.builder(4).add(0, 1).add(1, 2).add(2, 3).build();
        Dataset data = Dataset.of(path, Features.of(4, 5, new float[20]), new Labels.None());
        int[] train = {1, 2};
        Function<Partitioner, PartCosts> first = method -> PartCosts.of(
                        data, train, method.partition(path, Split.training(train), 1, 2, 0), Sampler.neighbor(-1), 1)
                .getFirst();
        assertEquals(new PartCosts(0, 2, 1, 2, 40 + 8 + 12, 2, 0, 2, 0, 20), first.apply(Partitioner.METIS));
        assertEquals(new PartCosts(0, 2, 1, 3, 60 + 12 + 20, 2, 0, 2, 0, 0), first.apply(Partitioner.STREAM_V));
        PartCosts twoHops = PartCosts.of(
                        data, train, Partitioner.METIS.partition(path, 2, 0), Sampler.neighbor(-1, -1), 2)
                .getFirst();
        assertEquals(new PartCosts(0, 2, 1, 2, 60, 5, 2, 7, 16, 40), twoHops);
    }
}
