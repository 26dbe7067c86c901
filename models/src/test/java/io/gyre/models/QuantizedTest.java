package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Samples;
import io.gyre.kernels.bits.BitSpmm;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Epilogue;
import io.gyre.kernels.bits.Quantize;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.quantize.Coding;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QuantizedTest {
    private static final Dataset DATA = Fixtures.unweighted(1, 70, 19);

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void tunedKernelsGiveTheBitsOfTheDefinitions(String device) {
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            for (int bits : List.of(1, 3)) {
                TrainedModel model = fit(
                        Models.of(kind).layers(3).hidden(20).residual(bits == 3).bits(bits), DATA);
                float[] expected = Fixtures.on("cpu", cpu -> model.logits(cpu.withPortable(true), DATA))
                        .values();
                assertArrayEquals(
                        expected,
                        Fixtures.on(device, engine -> model.logits(engine, DATA))
                                .values(),
                        kind + " " + bits);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void predictionRunsNoFloatProduct(String device) {
        TrainedModel model = fit(Models.sage().bits(2), DATA);
        Set<String> used = new HashSet<>();
        Fixtures.on(device, engine -> model.predict(engine.withLog(name -> used.add(name.split(":", 2)[0])), DATA));
        assertEquals(Set.of("columnnorms", "quantize", "bitgemm", "bitspmm", "classify"), used);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void eightBitsAfterTrainingStayNearFloats(String device) {
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            TrainedModel floats = fit(Models.of(kind).layerNorm(kind == Model.Kind.GIN), DATA);
            float[] expected =
                    Fixtures.on(device, engine -> floats.logits(engine, DATA)).values();
            float[] actual = Fixtures.on(
                            device, engine -> floats.quantize(engine, DATA, 8).logits(engine, DATA))
                    .values();
            assertTrue(relativeDistance(expected, actual) < 0.03, kind + ": " + relativeDistance(expected, actual));
        }
    }

    /** A few values land on the other side of a step, as floats round sums that integers do not. */
    @Test
    void trainingSimulatesWhatIntegersCompute() {
        for (Model.Kind kind : Fixtures.WITHOUT_ATTENTION) {
            Model model = Models.of(kind).dropout(0).bits(4).build();
            Description description = Fixtures.describe(model, DATA).quantized(4, DATA);
            Network network = description.network();
            double distance = Fixtures.on("cpu", engine -> {
                WholeInput input = new WholeInput(engine, description, DATA);
                Tracer tracer = new Tracer(engine.planner());
                Trace trace = tracer.begin("both");
                Buffer simulated = trace.keep(Forward.trainingLogits(
                        model,
                        network,
                        List.of(input.block()),
                        input.floats(),
                        Buffer.constant(new int[2]),
                        Buffer.NO_INTS));
                Buffer integers =
                        trace.keep(input.inference(network, trace, true).logits());
                TaskGraph graph = trace.end();
                try (Program program = tracer.compile()) {
                    SplittableRandom random = new SplittableRandom(1);
                    network.learned()
                            .forEach(parameter -> program.write(parameter.buffer(), parameter.initialValues(random)));
                    program.run(graph);
                    return relativeDistance(program.readFloats(simulated), program.readFloats(integers));
                }
            });
            assertTrue(distance < 0.02, kind + ": " + distance);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void theReportedScoreIsThatOfThePredictionsOfTheSavedModel(String device, @TempDir Path folder) {
        Dataset data = Fixtures.small();
        TrainedModel trained = Fixtures.on(
                device,
                engine -> Trainer.on(engine)
                        .epochs(25)
                        .fit(Models.gcn().hidden(32).bits(2).build(), data));
        trained.save(folder);
        Predictions predictions =
                Fixtures.on(device, engine -> TrainedModel.load(folder).predict(engine, data));
        int[] classes = ((Labels.Classes) data.labels()).classes();
        double accuracy = Arrays.stream(data.splitOr(0).test())
                .map(node -> predictions.predictedClass(node) == classes[node] ? 1 : 0)
                .average()
                .orElseThrow();
        assertEquals(trained.report().test(), accuracy, 1e-12);
        assertTrue(accuracy > 0.8, "accuracy " + accuracy);
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aRepeatedEdgeCountsOnce(String name) {
        Graph graph =
                Graph.builder(3).directed(true).add(1, 0).add(1, 0).add(2, 0).build();
        Buffer one = Buffer.constant(new float[] {1});
        for (int leastEdges : List.of(1, Tiler.NO_TILES)) {
            Codes x = new Codes(
                    3,
                    1,
                    Coding.unsigned(3),
                    false,
                    one,
                    Buffer.scratch(Element.INT, 96),
                    Buffer.scratch(Element.INT, 3));
            Buffer sums = Buffer.state(Element.INT, 3);
            try (Device device = Device.open(name)) {
                Planner planner = Engine.on(device).planner();
                List<Task> tasks =
                        new ArrayList<>(planner.tasks(new Quantize(Buffer.constant(new float[] {0, 3, 6}), x)));
                tasks.addAll(planner.tasks(
                        new BitSpmm(Feed.of(graph, leastEdges).counts((_, _) -> 0), x, new Epilogue.Sums(sums))));
                TaskGraph sum = new TaskGraph("sum", tasks);
                try (Program program = device.compile(List.of(sum))) {
                    program.run(sum);
                    assertArrayEquals(new int[] {9, 0, 0}, program.readInts(sums));
                }
            }
        }
    }

    @Test
    void whatBitsCannotHoldIsRefused() {
        assertThrows(InputException.class, () -> Models.gcn().bits(0));
        assertThrows(InputException.class, () -> Models.gcn().bits(9));
        InputException weighted =
                assertThrows(InputException.class, () -> fit(Models.gcn().bits(4), Fixtures.random(1, 30, 4, 1)));
        assertTrue(weighted.getMessage().contains("--weighted"), weighted.getMessage());
        TrainedModel unsigned = fit(
                Models.gcn().bits(4),
                Dataset.of(DATA.graph(), Features.of(70, 19, new Samples(1).uniform(70 * 19, 0, 1)), DATA.labels()));
        InputException negative =
                assertThrows(InputException.class, () -> Fixtures.on("cpu", cpu -> unsigned.predict(cpu, DATA)));
        assertTrue(negative.getMessage().contains("negative feature"), negative.getMessage());
    }

    private static TrainedModel fit(Models models, Dataset data) {
        return Fixtures.on("cpu", engine -> Trainer.on(engine).epochs(5).fit(models.build(), data));
    }

    private static double relativeDistance(float[] expected, float[] actual) {
        double distance = IntStream.range(0, expected.length)
                .mapToDouble(i -> Math.pow(expected[i] - actual[i], 2))
                .sum();
        return Math.sqrt(distance
                / IntStream.range(0, expected.length)
                        .mapToDouble(i -> Math.pow(expected[i], 2))
                        .sum());
    }
}
