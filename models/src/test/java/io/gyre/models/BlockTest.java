package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.Chunks;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Parameter;
import io.gyre.models.layers.Wiring;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Views of a caller's arrays, and the passes that are made of them. */
class BlockTest {
    private static final List<Fanout> ALL = List.of(Fanout.ALL, Fanout.ALL);

    private static float[] compute(String device, float[] x, UnaryOperator<Tensor> layer) {
        return Fixtures.on(device, engine -> {
            Tracer tracer = new Tracer(engine.planner());
            Trace trace = tracer.begin("block");
            Buffer kept = trace.keep(layer.apply(Tensor.of(Buffer.constant(x), x.length, 1)));
            TaskGraph graph = trace.end();
            try (Program program = tracer.compile()) {
                program.run(graph);
                return program.readFloats(kept);
            }
        });
    }

    private static float[] around(
            String device, Graph graph, float[] x, int[] seeds, BiFunction<Block, Tensor, Tensor> layer) {
        MiniBatch batch = new NeighborSampler(graph, List.of(Fanout.ALL)).sample(seeds, 0);
        return compute(
                device,
                Features.of(x.length, 1, x).pick(batch.nodes()).values(),
                h -> layer.apply(batch.blocks().getFirst(), h));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aBlockWithoutEdgesAndRepeatedSeeds(String device) {
        Graph graph = Graph.builder(3).directed(true).add(0, 1).build();
        float[] x = {1, 2, 7};
        assertArrayEquals(new float[] {0}, around(device, graph, x, new int[] {2}, Block::mean));
        assertArrayEquals(
                new float[] {7},
                around(
                        device,
                        graph,
                        x,
                        new int[] {2},
                        (block, h) -> block.targets(h).plus(block.mean(h))));
        assertArrayEquals(new float[] {0}, compute(device, x, Block.ofEdges(1, 3, new int[0], new int[0])::sum));
        Graph pairs = Graph.builder(4).directed(true).add(0, 1).add(2, 3).build();
        assertArrayEquals(
                new float[] {3, 1, 3},
                around(device, pairs, new float[] {1, 2, 3, 4}, new int[] {3, 1, 3}, Block::sum));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aListOfEdgesHasItsOwnDegrees(String device) {
        Block block = Block.ofEdges(3, 4, new int[] {0, 0, 2, 2}, new int[] {0, 3, 1, 3})
                .withWeights(new float[] {1, 3, 1, 2});
        float[] x = {1, 2, 3, 4};
        assertArrayEquals(new float[] {6.5f, 0, 5}, compute(device, x, block::mean));
        // In: 4, 1 and 4. Out: 1, 2, 1 and 5.
        float last = 4 / (float) Math.sqrt(5);
        float second = 2 / (float) Math.sqrt(2);
        assertArrayEquals(
                new float[] {(1 + 3 * last) / 2, second, (3 + second + 2 * last) / 2},
                compute(device, x, block::normalizedSum),
                1e-5f);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void aBatchOfAllNeighboursHasTheWholeGraphsLogits(String device) {
        Dataset data = Fixtures.unweighted(1, 200, 6);
        int[] seeds = {17, 199, 3, 50};
        for (Models models : List.of(Models.sage(), Models.gin(), Models.gat())) {
            TrainedModel model = Fixtures.on(
                    "cpu",
                    engine -> Trainer.on(engine).epochs(2).fit(models.hidden(16).build(), data));
            MiniBatch batch = new NeighborSampler(data.graph(), ALL).sample(seeds, 0);
            assertArrayEquals(
                    Fixtures.on("cpu", engine -> model.logits(engine, data))
                            .pick(seeds)
                            .values(),
                    Fixtures.on(device, engine -> model.logits(engine, data, batch))
                            .values(),
                    1e-4f);
        }
    }

    @Test
    void aViewOfADevicesBuffersSeesWhatFillsThem() {
        Buffer sources = Buffer.state(new int[] {1, 2});
        Block block = Block.of(
                new Wiring(1, 3, true, Buffer.constant(new int[] {0, 2}), sources, Buffer.NO_FLOATS, Buffer.NO_INTS));
        try (Device cpu = Device.open("cpu")) {
            Tracer tracer = new Tracer(Engine.on(cpu).planner());
            Trace trace = tracer.begin("block");
            Buffer sum = trace.keep(block.sum(Tensor.of(Buffer.constant(new float[] {1, 2, 4}), 3, 1)));
            TaskGraph graph = trace.end();
            try (Program program = tracer.compile()) {
                program.write(sources, new int[] {0, 2});
                block.validate(program);
                program.run(graph);
                assertArrayEquals(new float[] {5}, program.readFloats(sum));
                program.write(sources, new int[] {0, 3});
                assertThrows(InputException.class, () -> block.validate(program));
            }
        }
    }

    @Test
    void aViewSharesItsArraysAndIsCheckedOnlyOnRequest() {
        int[] offsets = {0, 2};
        int[] sources = {1, 5};
        Block block = Block.ofRows(1, 2, offsets, sources);
        assertSame(offsets, block.wiring().offsets());
        assertSame(sources, block.wiring().edgeSources().constantInts());
        Map.<Executable, String>of(
                        block::validate,
                        "the source of edge 1 is 5 (use 0 to 1)",
                        Block.ofRows(1, 9, new int[] {0, 3}, sources)::validate,
                        "offset 1 is 3",
                        Block.ofRows(1, 9, new int[] {1, 2}, sources)::validate,
                        "offset 0 is 1",
                        Block.ofEdges(2, 9, new int[] {1, 0}, sources)::validate,
                        "the target of edge 1 is 0",
                        Block.ofRows(1, 9, offsets, sources).withWeights(new float[] {1, Float.NaN})::validate,
                        "edge 1 has the weight NaN",
                        () -> Block.ofRows(2, 9, offsets, sources),
                        "need 3 offsets",
                        () -> new MiniBatch(new int[3], List.of(block)),
                        "block 0 has 2 sources",
                        () -> Fixtures.on(
                                "cpu",
                                engine -> Trainer.on(engine)
                                        .sampler(Sampler.own((_, _) -> new MiniBatch(new int[2], List.of(block)), 1))
                                        .fit(Models.sage().layers(1).build(), Fixtures.small())),
                        "the source of edge 1")
                .forEach((action, cause) -> {
                    String message = assertThrows(InputException.class, action).getMessage();
                    assertTrue(message.contains(cause), message);
                });
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void twoSumLayersInChunksOfTwoRows(String name) {
        Graph path = Graph.builder(4).add(0, 1).add(1, 2).add(2, 3).build();
        Capacity two = new Capacity(2, List.of(new Capacity.Hop(2, 6)), false);
        float[] h = {1, 2, 3, 4};
        for (int layer = 0; layer < 2; layer++) {
            float[] next = new float[4];
            for (Chunks chunks = new Chunks(path, new int[] {0, 1, 2, 3}, two, true); chunks.hasNext(); ) {
                MiniBatch chunk = chunks.next();
                assertEquals(2, chunk.seeds());
                float[] sums = compute(
                        name,
                        Features.of(4, 1, h).pick(chunk.nodes()).values(),
                        chunk.blocks().getFirst()::sum);
                System.arraycopy(sums, 0, next, chunk.nodes()[0], 2);
            }
            h = next;
        }
        assertArrayEquals(new float[] {4, 8, 7, 6}, h);
    }

    @Property(tries = 16, seed = "1", shrinking = ShrinkingMode.OFF)
    void chunksGiveWhatOnePassDoes(@ForAll Model.Kind kind, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean attends = kind == Model.Kind.GAT;
        Dataset data = Fixtures.fitFor(kind, Fixtures.random(seed, 60, 5, 1));
        Models models = !attends && random.nextBoolean()
                ? Preset.REDDIT.model(kind)
                : Models.of(kind).residual(true).layerNorm(random.nextBoolean());
        Model model = models.layers(2 + random.nextInt(2))
                .hidden(8)
                .activation(random.nextBoolean() ? Activation.relu() : Activation.maxK(3))
                .build();
        Description description = Fixtures.describe(model, data);
        Map<String, float[]> weights = description.network().learned().stream()
                .collect(Collectors.toMap(Parameter::name, parameter -> parameter.initialValues(random)));
        TrainedModel whole = new TrainedModel(description, weights, Optional.empty());
        int[] nodes = random.ints(1 + random.nextInt(60), 0, 60).distinct().toArray();
        int stages = description.network().stages();
        Capacity capacity = new Capacity(
                1 + random.nextInt(9), List.of(new Capacity.Hop(data.graph().largestDegree(), 30)), !attends);
        for (String name : TestDevices.real()) {
            try (Device device = Device.open(name)) {
                Engine engine = Engine.on(device).withPrecision(Precision.FP32);
                if (device.features().contains(Device.Feature.HOST_ROWS)) {
                    try (ChunkedPass chunks = new ChunkedPass(engine, description, data, capacity)) {
                        assertArrayEquals(
                                whole.logits(engine, data).pick(nodes).values(),
                                chunks.run(weights, nodes, stages),
                                1e-4f);
                        assertArrayEquals(
                                whole.embeddings(engine, data).pick(nodes).values(),
                                chunks.run(weights, nodes, stages - 1),
                                1e-4f);
                    }
                }
            }
        }
    }
}
