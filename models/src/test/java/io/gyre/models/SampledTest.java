package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Labels;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.MatchOrder;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.NoRoomException;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.TestDevices;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sampled training, whose results depend on neither capacities nor where the features lie. */
class SampledTest {
    private static final Dataset DATA = Fixtures.unweighted(1, 300, 8);

    private static double loss(Engine engine, Model model, Dataset data, Sampler sampler) {
        return Trainer.on(engine)
                .epochs(3)
                .learningRate(3e-3)
                .sampler(sampler)
                .fit(model, data)
                .report()
                .history()
                .getLast()
                .loss();
    }

    static Stream<Arguments> kinds() {
        return GradientTest.cases();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void oneBatchOfAllNeighboursTrainsAsTheWholeGraphDoes(String device, Model.Kind kind) {
        // At a dropout of 0.5, a lone node may lose all its features. Its row is then the biases, which tie
        // after Adam's first step, so that rounding would decide its top k.
        List<Models> all = new ArrayList<>(List.of(
                Models.of(kind),
                Models.of(kind)
                        .dropout(0.2)
                        .layers(3)
                        .layerNorm(true)
                        .residual(true)
                        .activation(Activation.maxK(5))));
        if (kind != Model.Kind.GAT) {
            all.add(Preset.REDDIT.model(kind).layers(2).activation(Activation.relu()));
        }
        for (Models models : all) {
            Model model = models.hidden(16).build();
            Dataset data = Fixtures.fitFor(kind, Fixtures.random(1, 300, 8, 1));
            Sampler everything = Sampler.neighbor(
                    IntStream.range(0, model.layers()).map(_ -> -1).toArray());
            assertEquals(
                    Fixtures.on("cpu", engine -> loss(engine, model, data, Sampler.full())),
                    Fixtures.on(device, engine -> loss(engine, model, data, everything)),
                    1e-4,
                    model.toString());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theHostsSamplerGivesTheStepsThatTheDevicesDoes(String device) {
        Model model = Models.sage().hidden(16).build();
        Sampler.Neighbor sampler = Sampler.neighbor(2, 1).rate(0.5).batchSize(50);
        Sampler own = Sampler.own(new NeighborSampler(DATA.graph(), sampler.hops(2)), 50);
        assertEquals(
                Fixtures.on(device, engine -> loss(engine, model, DATA, own)),
                Fixtures.on(device, engine -> loss(engine, model, DATA, sampler)),
                1e-4);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void multipleLabelsAreSampledToo(String device) {
        float[] marks = new float[300 * 2];
        IntStream.range(0, 200).forEach(i -> marks[3 * i] = 1);
        Dataset data = Dataset.of(DATA.graph(), DATA.features(), new Labels.Multi(marks, List.of("a", "b")));
        Model model = Models.sage().hidden(8).build();
        assertEquals(
                Fixtures.on("cpu", engine -> loss(engine, model, data, Sampler.full())),
                Fixtures.on(device, engine -> loss(engine, model, data, Sampler.neighbor(-1, -1))),
                1e-4);
    }

    private static SampledSetup setup(Engine engine, Model model, Sampler.Sampled sampler, FeatureStore store) {
        Description floats = Fixtures.describe(model, DATA);
        return SampledSetup.of(
                List.of(engine.withDeterministic(true)),
                model.isQuantized() ? floats.quantized(model.bits(), DATA) : floats,
                DATA,
                DATA.splitOr(0),
                new Objective(0, new float[0], new BitSet()),
                sampler,
                store,
                new Dealer(DATA.graph(), List.of(DATA.splitOr(0).train()), sampler.batchSize(), Selection.RANDOM, 0));
    }

    /** The losses of two epochs, and then all weights. */
    private static double[] outcome(Job job) {
        try (job) {
            job.restart(0, 0.01f);
            return withWeights(job, job.epoch(1).mean(), job.epoch(2).mean());
        }
    }

    private static double[] withWeights(Job job, double... losses) {
        return DoubleStream.concat(
                        DoubleStream.of(losses),
                        job.weights().values().stream()
                                .flatMapToDouble(values ->
                                        IntStream.range(0, values.length).mapToDouble(i -> values[i])))
                .toArray();
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aBatchThatOverflowsGivesTheSameUpdate(String name) {
        Sampler.Neighbor sampler = Sampler.neighbor(3, -1).batchSize(20);
        try (Device device = Device.open(name)) {
            List<String> log = new ArrayList<>();
            Engine engine = Engine.on(device).withPrecision(Precision.FP32).withLog(log::add);
            for (Models models : List.of(Models.gcn(), Models.sage().bits(4))) {
                Model model = models.hidden(8).build();
                double[] roomy = outcome(new SampledJob(setup(engine, model, sampler, FeatureStore.auto())));
                SampledSetup setup = setup(engine, model, sampler, FeatureStore.auto());
                log.clear();
                double[] tight = outcome(new SampledJob(setup, ofFirstBatch(setup)));
                // Shapes decide the order of sums. Once that moves a value to another code, two runs go their own ways.
                int compared = model.isQuantized() ? 1 : roomy.length;
                assertArrayEquals(Arrays.copyOf(roomy, compared), Arrays.copyOf(tight, compared), 1e-4);
                assertTrue(compilations(log) > 1, log.toString());
            }
            Sampler.Own own = Sampler.own(new NeighborSampler(DATA.graph(), sampler.hops(2)), 20);
            Model model = Models.sage().hidden(8).build();
            Capacity tiny = new Capacity(20, List.of(new Capacity.Hop(1, 1), new Capacity.Hop(1, 1)), false);
            assertArrayEquals(
                    outcome(new SampledJob(setup(engine, model, sampler, FeatureStore.auto()))),
                    outcome(new SampledJob(setup(engine, model, own, FeatureStore.auto()), tiny)),
                    1e-4);
        }
    }

    /** With this, a later batch is the first that does not fit. */
    private static Capacity ofFirstBatch(SampledSetup setup) {
        return Capacity.of(setup.sample(setup.dealer().deal(1).getFirst(), 0));
    }

    private static long compilations(List<String> log) {
        return log.stream().filter(line -> line.contains("room for")).count();
    }

    /** The outcome of a job that is given more room just before each batch that needs it. */
    private static double[] outcomeWithoutOverflow(SampledSetup setup, Capacity first) {
        try (SampledJob job = new SampledJob(setup, first)) {
            job.restart(0, 0.01f);
            double[] losses = new double[2];
            int batches = setup.dealer().batches();
            for (int epoch = 1; epoch <= losses.length; epoch++) {
                List<Deal> deals = setup.dealer().deal(epoch);
                double loss = 0;
                int from = 0;
                for (int batch = 0; batch < batches; batch++) {
                    Capacity room = job.capacity().orElseThrow();
                    Capacity needed = Capacity.of(setup.sample(deals.getFirst(), batch));
                    if (!room.holds(needed)) {
                        loss += job.steps(deals, from, batch).loss();
                        job.restore(job.state(), Optional.of(room.grownFor(needed, DATA.graph())));
                        from = batch;
                    }
                }
                losses[epoch - 1] =
                        (float) ((loss + job.steps(deals, from, batches).loss()) / batches);
            }
            return withWeights(job, losses);
        }
    }

    /** Here all steps of both runs have the same shapes, so even a quantized model must end with the same bits. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void anOverflowLeavesNoTrace(String name) {
        Sampler.Neighbor sampler = Sampler.neighbor(3, -1).batchSize(60);
        try (Device device = Device.open(name)) {
            List<String> log = new ArrayList<>();
            Engine engine = Engine.on(device).withLog(log::add);
            Model model = Models.sage().bits(4).hidden(8).build();
            SampledSetup setup = setup(engine, model, sampler, FeatureStore.auto());
            Capacity tiny = new Capacity(60, List.of(new Capacity.Hop(1, 1), new Capacity.Hop(1, 1)), false);
            Capacity grown = tiny.grownFor(ofFirstBatch(setup), DATA.graph());
            assertArrayEquals(
                    outcome(new SampledJob(setup(engine, model, sampler, FeatureStore.auto()), grown)),
                    outcome(new SampledJob(setup, tiny)));
            assertEquals(3, compilations(log), log.toString());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aLaterOverflowLeavesNoTraceEither(String name) {
        Sampler.Neighbor sampler = Sampler.neighbor(3, -1).batchSize(20);
        try (Device device = Device.open(name)) {
            List<String> log = new ArrayList<>();
            Engine engine = Engine.on(device).withLog(log::add);
            Model model = Models.sage().bits(4).hidden(8).build();
            SampledSetup setup = setup(engine, model, sampler, FeatureStore.auto());
            Capacity first = ofFirstBatch(setup);
            assertArrayEquals(
                    outcomeWithoutOverflow(setup(engine, model, sampler, FeatureStore.auto()), first),
                    outcome(new SampledJob(setup, first)));
            assertEquals(4, compilations(log), log.toString());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void everyStoreGivesTheSameBitsOrIsRefusedByName(String name) {
        Sampler.Neighbor sampler = Sampler.neighbor(3, 2).batchSize(16);
        // Attention numbers the last hop wherever the features lie, so all stores have the same shapes.
        Model model = Models.gat().hidden(8).build();
        SplittableRandom random = new SplittableRandom(1);
        try (Device device = Device.open(name)) {
            Engine engine = Engine.on(device);
            double[] expected = outcome(new SampledJob(setup(engine, model, sampler, FeatureStore.auto())));
            for (FeatureStore.Mode mode :
                    List.of(FeatureStore.Mode.EXTRACT, FeatureStore.Mode.ZERO_COPY, FeatureStore.Mode.HYBRID)) {
                for (FeatureStore.Pipeline pipeline : FeatureStore.Pipeline.values()) {
                    for (boolean match : List.of(false, true)) {
                        FeatureStore store = FeatureStore.auto()
                                .withMode(mode)
                                .withPipeline(pipeline)
                                .withMatch(match)
                                .withThreshold(0.3)
                                .withCache(List.of(0.0, 0.1, 0.5, 1.0).get(random.nextInt(4)))
                                .withRanking(
                                        List.of(FeatureStore.Ranking.values()).get(random.nextInt(3)));
                        if (device.features().contains(store.transfer(device, 0).needs())) {
                            assertArrayEquals(
                                    expected,
                                    outcome(new SampledJob(setup(engine, model, sampler, store))),
                                    store.toString());
                        } else {
                            assertTrue(assertThrows(RefusedException.class, () -> setup(engine, model, sampler, store))
                                    .getMessage()
                                    .startsWith("--transfer"));
                        }
                    }
                }
            }
        }
    }

    @Test
    void eachTechniqueFetchesFewerBytes() {
        FeatureStore plain = FeatureStore.auto().withMatch(false).withCache(0);
        FeatureStore cached = plain.withCache(0.1);
        List<Long> bytes = Stream.of(
                        plain,
                        cached.withRanking(FeatureStore.Ranking.RANDOM),
                        cached,
                        cached.withMatch(true),
                        cached.withMatch(true).withWindow(32))
                .map(store -> Fixtures.on("cpu", engine -> {
                    try (Stepper stepper = Trainer.on(engine)
                            .sampler(Sampler.neighbor(5, 5).batchSize(16))
                            .features(store)
                            .stepper(Models.sage().hidden(4).build(), Fixtures.small())) {
                        stepper.epoch();
                        return stepper.fetchedBytes();
                    }
                }))
                .toList();
        IntStream.range(1, bytes.size()).forEach(i -> assertTrue(bytes.get(i) < bytes.get(i - 1), bytes.toString()));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aLossThatExplodesWithinTheFirstEpochStopsTraining(String device) {
        for (Sampler sampler : List.of(
                Sampler.neighbor().batchSize(20), Sampler.cluster().parts(9).batchSize(1))) {
            assertThrows(
                    DivergedException.class,
                    () -> Fixtures.on(
                            device,
                            engine -> Trainer.on(engine)
                                    .epochs(3)
                                    .learningRate(1e6)
                                    .sampler(sampler)
                                    .fit(Models.gcn().build(), DATA)));
        }
    }

    @Test
    void eachBatchIsFollowedByItsBestMatch() {
        assertArrayEquals(
                new int[] {0, 2, 3, 1}, MatchOrder.of(new int[] {0b0101, 0b0101, 0b0011, 0b1100, 0b0010, 0b1000}, 4));
    }

    /** TornadoVM waits for every graph. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aStepNeitherAllocatesNorWaits(String name) {
        try (Device device = Device.open(name)) {
            List<Counters.Event> events = name.equals("tornado")
                    ? List.of(Counters.Event.ALLOCATIONS, Counters.Event.COPIES)
                    : List.of(Counters.Event.ALLOCATIONS, Counters.Event.COPIES, Counters.Event.WAITS);
            Function<Integer, List<Long>> counts = size -> {
                try (Stepper stepper = Trainer.on(device)
                        .sampler(Sampler.neighbor(3, 2).batchSize(size))
                        .stepper(Models.sage().build(), DATA)) {
                    List<Long> before =
                            events.stream().map(device.counters()::get).toList();
                    stepper.epoch();
                    return IntStream.range(0, events.size())
                            .mapToObj(i -> device.counters().get(events.get(i)) - before.get(i))
                            .toList();
                }
            };
            List<Long> ofOneStep = counts.apply(1000);
            assertEquals(0, ofOneStep.getFirst());
            assertEquals(ofOneStep, counts.apply(10));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void maxKAndBitsLearnFromSamples(String device) {
        for (Models models : List.of(
                Models.sage().activation(Activation.maxK(16)),
                Models.gcn().bits(4),
                Models.gin().layerNorm(true))) {
            Report report = Fixtures.on(
                            device,
                            engine -> Trainer.on(engine)
                                    .epochs(12)
                                    .sampler(Sampler.neighbor(4, 4).batchSize(200))
                                    .fit(models.build(), Fixtures.small()))
                    .report();
            assertTrue(report.test() > 0.8, models.build() + " scores " + report.test());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aMemoryCapMovesTheFeaturesToTheHost(String name) {
        Dataset onHeap = Fixtures.random(1, 4000, 512, 1);
        MemorySegment values = MemorySegment.ofArray(onHeap.features().values());
        Dataset data = Dataset.of(
                onHeap.graph(),
                Features.of(
                        4000, 512, Arena.ofAuto().allocate(values.byteSize()).copyFrom(values)),
                onHeap.labels());
        Model model = Models.gcn().hidden(8).build();
        Function<Engine, TrainedModel> fit = engine -> Trainer.on(engine.withPrecision(Precision.FP32))
                .epochs(1)
                .learningRate(1e-3)
                .scale(Scale.STANDARD)
                .sampler(Sampler.neighbor(2, 2).batchSize(16))
                .fit(model, data);
        try (Device device = Device.open(name)) {
            Engine capped = Engine.on(device.capped(values.byteSize() / 4)).withPrecision(Precision.FP32);
            if (!device.features().contains(Device.Feature.HOST_ROWS)) {
                assertThrows(NoRoomException.class, () -> fit.apply(capped));
                return;
            }
            TrainedModel free = fit.apply(Engine.on(device));
            TrainedModel tight = fit.apply(capped);
            assertTrue(tight.report().deviceBytes() <= values.byteSize() / 4);
            assertEquals(free.report().loss(), tight.report().loss(), 1e-4);
            assertEquals(free.report().test(), tight.report().test(), 0.005);
            assertArrayEquals(
                    Fixtures.on("cpu", engine -> tight.logits(engine, onHeap)).values(),
                    tight.logits(capped, data).values(),
                    1e-4f);
            assertThrows(NoRoomException.class, () -> fit.apply(Engine.on(device.capped(50_000))));
        }
    }
}
