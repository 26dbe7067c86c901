package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.models.Checkpoints.Start;
import io.gyre.runtime.Device;
import io.gyre.runtime.TestDevices;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CheckpointTest {
    private static final Dataset DATA = Fixtures.unweighted(1, 200, 8);
    private static final Model MODEL = Models.sage().hidden(8).build();

    @TempDir
    Path folder;

    /** All that a fit gives, but for its times. */
    private static String outcome(Engine engine, TrainedModel model, Dataset data) {
        return model.report().history().stream()
                        .map(epoch -> List.of(epoch.run(), epoch.number(), epoch.loss(), epoch.valid()))
                        .toList()
                + " " + model.report().test()
                + Arrays.toString(model.logits(engine, data).values());
    }

    static Stream<Arguments> cases() {
        return TestDevices.real().stream()
                .flatMap(device -> Stream.of("runs", "neighbor", "stages", "cluster", "bits", "embeddings", "half")
                        .map(job -> Arguments.of(device, job)));
    }

    /** Stopping saves a checkpoint, and a crash leaves the one of the epoch before. */
    @ParameterizedTest
    @MethodSource("cases")
    void aBrokenRunEndsWithTheBitsOfAnUnbrokenOne(String name, String job) {
        assumeTrue(!job.equals("half") || !name.equals("cpu"), "half precision needs a GPU");
        Dataset data = job.equals("embeddings") ? DATA.withFeatures(Features.none(200)) : DATA;
        Model model = job.equals("bits") ? Models.gcn().hidden(8).bits(2).build() : MODEL;
        try (Device device = Device.open(name)) {
            Engine engine = Engine.on(device)
                    .withDeterministic(true)
                    .withPrecision(job.equals("half") ? Precision.HALF : Precision.FP32);
            Supplier<Trainer> trainer = () -> switch (job) {
                case "runs" -> Trainer.on(engine).epochs(3).runs(3);
                case "neighbor" ->
                    Trainer.on(engine).epochs(9).sampler(Sampler.neighbor(2, -1).batchSize(4));
                case "stages" ->
                    Trainer.on(engine)
                            .epochs(9)
                            .learningRateDecay(0.5, 3)
                            .sampler(Sampler.neighbor(2, -1))
                            .sharing(Sharing.replicas(2))
                            .batching(Batching.ofSizes(List.of(10, 20, 40), new Switch.Epochs(3)));
                case "cluster" ->
                    Trainer.on(engine)
                            .epochs(9)
                            .sampler(Sampler.cluster().parts(6).batchSize(2));
                default -> Trainer.on(engine).epochs(9);
            };
            Supplier<Trainer> resuming = () -> trainer.get()
                    .checkpoints(Checkpoints.in(folder, Start.RESUME).every(Duration.ZERO));
            AtomicInteger epochs = new AtomicInteger();
            assertThrows(
                    StoppedException.class,
                    () -> resuming.get()
                            .stopWhen(() -> epochs.incrementAndGet() == 3)
                            .fit(model, data));
            assertThrows(
                    ArithmeticException.class,
                    () -> resuming.get()
                            .onEpoch(_ -> Math.floorDiv(1, 6 - epochs.incrementAndGet()))
                            .fit(model, data));
            TrainedModel resumed =
                    resuming.get().onEpoch(_ -> epochs.incrementAndGet()).fit(model, data);
            assertEquals(10, epochs.get());
            assertEquals(outcome(engine, trainer.get().fit(model, data), data), outcome(engine, resumed, data));
        }
    }

    private String fit(Start start, UnaryOperator<Trainer> setting, Dataset data) {
        return Fixtures.on(
                "cpu",
                engine -> outcome(
                        engine,
                        setting.apply(Trainer.on(engine).checkpoints(Checkpoints.in(folder, start)))
                                .fit(MODEL, data),
                        data));
    }

    @Test
    void aFinishedRunGoesOnToMoreEpochsAndOnlyOnItsOwnTerms() {
        String eight = fit(Start.FRESH, trainer -> trainer.epochs(8), DATA);
        assertEquals(eight, fit(Start.RESUME, trainer -> trainer.epochs(8).onEpoch(_ -> fail()), DATA));
        Map<String, Executable> refused = Map.of(
                "exists already", () -> fit(Start.FRESH, trainer -> trainer, DATA),
                "at epoch 8", () -> fit(Start.RESUME, trainer -> trainer.epochs(7), DATA),
                "--lr 0.01, not 0.02", () -> fit(Start.RESUME, trainer -> trainer.learningRate(0.02), DATA),
                "features' checksum",
                        () -> fit(
                                Start.RESUME,
                                trainer -> trainer,
                                DATA.withFeatures(Fixtures.unweighted(2, 200, 8).features())));
        refused.forEach((cause, action) -> assertTrue(
                assertThrows(InputException.class, action).getMessage().contains(cause), cause));
        var _ = fit(Start.REPLACE, trainer -> trainer.epochs(3), DATA);
        assertEquals(eight, fit(Start.RESUME, trainer -> trainer.epochs(8), DATA));
    }

    @Test
    void damageIsRefused() throws IOException {
        var _ = fit(Start.FRESH, trainer -> trainer.epochs(1), DATA);
        Path file = Checkpoints.in(folder, Start.RESUME).file();
        byte[] whole = Files.readAllBytes(file);
        for (int place : new SplittableRandom(1).ints(60, 0, whole.length).toArray()) {
            byte[] changed = place % 2 == 0 ? Arrays.copyOf(whole, place) : whole.clone();
            IntStream.of(place).filter(at -> at < changed.length).forEach(at -> changed[at] ^= 4);
            Files.delete(file);
            Files.write(file, changed);
            assertTrue(assertThrows(InputException.class, () -> Checkpoint.read(file))
                    .getMessage()
                    .contains("checkpoint.bin"));
        }
    }

    /** It was stopped in the second of two sampled runs, on the tables of the saved model of version 4. */
    @Test
    void aCheckpointOfEachFormatVersionStillResumes() throws IOException, URISyntaxException {
        Dataset data = Datasets.open(
                Path.of(CheckpointTest.class.getResource("/format-4").toURI()));
        Files.copy(
                Path.of(CheckpointTest.class.getResource("/checkpoint-1.bin").toURI()),
                folder.resolve("checkpoint.bin"));
        Function<UnaryOperator<Trainer>, double[]> losses = setting -> Fixtures.on(
                        "cpu",
                        engine -> setting.apply(
                                        Trainer.on(engine).epochs(4).runs(2).sampler(Sampler.neighbor(2, 2)))
                                .fit(MODEL, data))
                .report()
                .history()
                .stream()
                .mapToDouble(Epoch::loss)
                .toArray();
        AtomicInteger epochs = new AtomicInteger();
        assertArrayEquals(
                losses.apply(trainer -> trainer),
                losses.apply(trainer -> trainer.checkpoints(Checkpoints.in(folder, Start.RESUME))
                        .onEpoch(_ -> epochs.incrementAndGet())),
                1e-5);
        assertEquals(2, epochs.get());
    }

    /** A device may hold on to its latest program. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void anOpenDeviceKeepsNothingOfEarlierJobs(String name) {
        try (Device device = Device.open(name)) {
            List<WeakReference<int[]>> edges = IntStream.range(0, 4)
                    .mapToObj(seed -> {
                        Dataset data = Fixtures.unweighted(seed, 50, 4);
                        var _ = Trainer.on(device).epochs(1).fit(MODEL, data);
                        return new WeakReference<>(data.graph().sources());
                    })
                    .toList();
            System.gc();
            assertEquals(
                    0,
                    edges.stream()
                            .limit(3)
                            .filter(reference -> !reference.refersTo(null))
                            .count());
        }
    }
}
