package io.gyre.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import io.gyre.graph.partition.Partitioner;
import io.gyre.graph.stored.GraphFile;
import io.gyre.kernels.EngineChoice;
import io.gyre.models.Batching;
import io.gyre.models.Checkpoints;
import io.gyre.models.ClassWeight;
import io.gyre.models.FeatureStore;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Predictions;
import io.gyre.models.Sampler;
import io.gyre.models.Sharing;
import io.gyre.models.Switch;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.models.Workers;
import io.gyre.runtime.RefusedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** With Spark in this process. The command's tests have executors of their own. */
class SparkWorkersTest {
    private static final Dataset DATA = Datasets.open("synthetic:small", LoadOptions.defaults());
    private static final EngineChoice CPU = new EngineChoice("cpu", null, false, true, List.of(), null);
    private static JavaSparkContext spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "OFF"));
    }

    @AfterAll
    static void stop() {
        spark.close();
    }

    private static Workers workers(int count) {
        return new SparkWorkers(spark, count, CPU, Optional.empty());
    }

    private static Trainer trainer() {
        return Trainer.on(CPU.on(CPU.open()))
                .epochs(3)
                .sampler(Sampler.neighbor(4, 4).batchSize(100));
    }

    private static float[] logits(TrainedModel model, Dataset data) {
        return model.logits(CPU.on(CPU.open()), data).values();
    }

    static Stream<Arguments> jobs() {
        return Stream.of(
                Arguments.of(Models.sage().hidden(8).build(), DATA),
                Arguments.of(Models.gcn().hidden(8).bits(4).build(), DATA),
                Arguments.of(
                        Models.gat().hidden(8).build(),
                        DATA.withFeatures(Features.none(DATA.graph().nodes()))));
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void oneWorkerTrainsAndSeveralPredictAsOneProcessDoes(Model model, Dataset data) {
        UnaryOperator<Trainer> setting = trainer -> trainer.classWeight(ClassWeight.balanced())
                .learningRateDecay(0.5, 1)
                .batching(Batching.ofSizes(List.of(100, 300), new Switch.Epochs(2)));
        TrainedModel alone = setting.apply(trainer()).fit(model, data);
        try (Workers one = workers(1);
                Workers three = workers(3)) {
            TrainedModel onSpark = setting.apply(trainer())
                    .sharing(Sharing.workers(one).withSyncEvery(5))
                    .fit(model, data);
            assertArrayEquals(logits(alone, data), logits(onSpark, data));
            assertEquals(alone.report().test(), onSpark.report().test());
            assertEquals(alone.report().loss(), onSpark.report().loss(), 1e-6);
            Predictions expected = alone.predict(CPU.open(), data);
            Predictions shared = alone.predict(three, data);
            assertEquals(expected.size(), shared.size());
            for (int node = 0; node < expected.size(); node++) {
                assertEquals(expected.score(node), shared.score(node), 1e-5);
            }
        }
    }

    @Test
    void severalWorkersLearnAndResume() {
        Model model = Models.gcn().build();
        try (Workers workers = workers(3)) {
            Supplier<Trainer> shared = () -> trainer()
                    .epochs(5)
                    .features(FeatureStore.auto().withCache(0.1))
                    .sharing(Sharing.workers(workers).withSyncEvery(4).by(Partitioner.METIS_VE));
            TrainedModel whole = shared.get().fit(model, DATA);
            assertTrue(whole.report().test() > 0.9, "" + whole.report().test());
            Checkpoints checkpoints = Checkpoints.in(folder, Checkpoints.Start.RESUME);
            var _ = shared.get().epochs(2).checkpoints(checkpoints).fit(model, DATA);
            assertArrayEquals(
                    logits(whole, DATA),
                    logits(shared.get().checkpoints(checkpoints).fit(model, DATA), DATA));
        }
    }

    @Test
    void aWorkersRefusalReachesTheCallerAsItIs() {
        Path other = folder.resolve("other.gyre");
        GraphFile.write(
                other,
                DATA.withSplit(Split.stratified(DATA.labels(), DATA.graph().nodes(), 1)));
        Map.of(other, "finds other data", folder.resolve("missing.gyre"), "cannot read it")
                .forEach((file, cause) -> {
                    try (Workers workers = new SparkWorkers(spark, 2, CPU, Optional.of(file))) {
                        String message = assertThrows(
                                        InputException.class,
                                        () -> trainer()
                                                .sharing(Sharing.workers(workers))
                                                .fit(Models.gcn().build(), DATA))
                                .getMessage();
                        assertTrue(message.contains(cause), message);
                    }
                });
        try (Workers workers = new SparkWorkers(
                spark, 1, new EngineChoice("abacus", null, false, false, List.of(), null), Optional.empty())) {
            assertThrows(RefusedException.class, workers::identify);
        }
    }
}
