package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.Tiler;
import io.gyre.models.batches.Batch;
import io.gyre.models.batches.Clusters;
import io.gyre.runtime.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterTest {
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void byClustersANodeSeesExactlyTheEdgesOfItsBatch(String device) {
        Sampler.Cluster sampler = Sampler.cluster().parts(11).batchSize(3);
        Dataset weighted = Fixtures.random(1, 200, 6, 1);
        Graph within =
                withinBatches(weighted.graph(), sampler.cut(weighted.graph(), 0).all(0));
        assertTrue(within.edges() < weighted.graph().edges());
        for (Model.Kind kind : Model.Kind.values()) {
            Dataset data = Fixtures.fitFor(kind, weighted);
            Dataset kept = Fixtures.fitFor(kind, Dataset.of(within, data.features(), data.labels()));
            TrainedModel model = Fixtures.on(
                    "cpu",
                    cpu -> Trainer.on(cpu)
                            .epochs(3)
                            .fit(Models.of(kind).hidden(8).build(), data));
            assertArrayEquals(
                    Fixtures.on("cpu", cpu -> model.logits(cpu, kept)).values(),
                    Fixtures.on(device, engine -> model.logits(engine, data, sampler))
                            .values(),
                    1e-4f);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void quantizedBatchesGiveTheSameBitsHoweverTheyAreStored(String device) {
        Dataset data = Fixtures.unweighted(2, 100, 9);
        List<Batch> batches =
                Sampler.cluster().parts(5).batchSize(2).cut(data.graph(), 0).all(0);
        for (Model.Kind kind : List.of(Model.Kind.GCN, Model.Kind.GIN)) {
            TrainedModel model = Fixtures.on(
                    "cpu",
                    cpu -> Trainer.on(cpu)
                            .epochs(3)
                            .fit(Models.of(kind).hidden(16).bits(2).build(), data));
            BiFunction<Engine, BatchPass.Options, float[]> logits = (engine, options) -> {
                try (BatchPass pass = model.pass(engine, data, batches, options)) {
                    pass.run();
                    return pass.read();
                }
            };
            float[] expected = Fixtures.on(
                    "cpu", cpu -> logits.apply(cpu.withPortable(true), new BatchPass.Options(true, Tiler.NO_TILES)));
            for (BatchPass.Options options : List.of(
                    new BatchPass.Options(false, 1),
                    new BatchPass.Options(false, 25),
                    new BatchPass.Options(true, 0))) {
                assertArrayEquals(
                        expected, Fixtures.on(device, engine -> logits.apply(engine, options)), kind + " " + options);
            }
        }
    }

    /** The batch has the nodes in another order, which must change neither the sums nor what dropout draws. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aBatchOfAllPartsTrainsAsTheWholeGraphDoes(String device) {
        for (Model.Kind kind : Model.Kind.values()) {
            assertOneBatchTrainsAsTheWholeGraph(device, kind, false);
        }
        // A definition is given GCN's one scale twice, for its rows and for its columns.
        assertOneBatchTrainsAsTheWholeGraph(device, Model.Kind.GCN, true);
    }

    private static void assertOneBatchTrainsAsTheWholeGraph(String device, Model.Kind kind, boolean portable) {
        Dataset data = Fixtures.fitFor(kind, Fixtures.random(3, 120, 6, 1));
        Function<Sampler, double[]> losses = sampler -> Fixtures.on(
                        device,
                        engine -> Trainer.on(engine.withPortable(portable))
                                .epochs(4)
                                .sampler(sampler)
                                .fit(Models.of(kind).hidden(8).build(), data))
                .report()
                .history()
                .stream()
                .mapToDouble(Epoch::loss)
                .toArray();
        assertArrayEquals(
                losses.apply(Sampler.full()),
                losses.apply(Sampler.cluster().parts(7).batchSize(7)),
                1e-4);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void trainsInFloatsAndInBits(String device) {
        Sampler sampler = Sampler.cluster().parts(16).batchSize(4);
        Dataset data = Fixtures.small();
        for (Model model : List.of(
                Models.sage().hidden(32).build(),
                Models.gcn().hidden(32).bits(4).build())) {
            Report report = Fixtures.on(
                            device,
                            engine -> Trainer.on(engine)
                                    .epochs(8)
                                    .sampler(sampler)
                                    .fit(model, data))
                    .report();
            assertTrue(report.test() > 0.8, model + ": " + report.test());
        }
    }

    @Property(tries = 30, seed = "1")
    void everyShuffleCoversEachNodeOnceAndFitsTheSlot(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Graph graph = Fixtures.random(seed, 2 + random.nextInt(300), 1, 1).graph();
        Clusters clusters = new Clusters(graph, 1 + random.nextInt(graph.nodes()), 1 + random.nextInt(9), seed);
        List<Batch> batches = clusters.all(random.nextLong());
        assertEquals(clusters.batches(), batches.size());
        assertArrayEquals(
                IntStream.range(0, graph.nodes()).toArray(),
                batches.stream()
                        .flatMapToInt(batch -> Arrays.stream(batch.nodes()))
                        .sorted()
                        .toArray());
        int most = clusters.mostEntries();
        assertTrue(batches.stream().allMatch(batch -> batch.graph().sources().length <= most));
    }

    private static Graph withinBatches(Graph graph, List<Batch> batches) {
        int[] batchOf = new int[graph.nodes()];
        for (int batch = 0; batch < batches.size(); batch++) {
            for (int node : batches.get(batch).nodes()) {
                batchOf[node] = batch;
            }
        }
        Graph.Builder kept = Graph.builder(graph.nodes()).directed(true);
        for (int node = 0; node < graph.nodes(); node++) {
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                if (batchOf[graph.sources()[edge]] == batchOf[node]) {
                    kept.add(graph.sources()[edge], node, graph.weights()[edge]);
                }
            }
        }
        return kept.build();
    }
}
