package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Gradients;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What makes a step on the whole graph faster must not change its result. */
class WholeStepTest {
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void reorderingChangesNeitherDropoutNorScores(String device) {
        Dataset data = Fixtures.small();
        for (Models models : List.of(Models.gcn(), Models.sage().layers(3).activation(Activation.maxK(2)))) {
            List<String> log = new ArrayList<>();
            Function<Boolean, Report> train = reorder -> Fixtures.on(
                            device,
                            engine -> Trainer.on(engine.withLog(log::add))
                                    .epochs(3)
                                    .learningRate(1e-3)
                                    .reorder(reorder)
                                    .fit(models.hidden(32).build(), data))
                    .report();
            Report given = train.apply(false);
            Report reordered = train.apply(true);
            assertEquals(
                    1, log.stream().filter(line -> line.startsWith("reordered")).count());
            assertEquals(given.loss(), reordered.loss(), 1e-4);
            assertEquals(given.valid(), reordered.valid(), 0.004);
            assertEquals(given.test(), reordered.test(), 0.004);
        }
    }

    @Property(tries = 40, seed = "1")
    void skippedRowsLeaveTheOthersAsTheyWere(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = 5 + random.nextInt(60);
        Dataset data = random.nextBoolean()
                ? Fixtures.random(seed, nodes, 6, random.nextBoolean() ? 1 : 0.1)
                : Fixtures.unweighted(seed, nodes, 2);
        Model model = Models.of(List.of(Model.Kind.values()).get(random.nextInt(3)))
                .layers(1 + random.nextInt(3))
                .hidden(2 + random.nextInt(30))
                .activation(random.nextBoolean() ? Activation.relu() : Activation.maxK(1))
                .layerNorm(random.nextBoolean())
                .build();
        int[] picks =
                random.ints(1 + random.nextInt(nodes), 0, nodes).distinct().toArray();
        Description description = Fixtures.describe(model, data);
        Network network = description.network();
        try (Device cpu = Device.open("cpu")) {
            Tracer tracer = new Tracer(Engine.on(cpu).planner());
            Trace trace = tracer.begin("both");
            Tensor logits = new WholeInput(Engine.on(cpu), description, data)
                    .inference(network, trace, false)
                    .logits();
            Buffer some = trace.keep(logits.only(picks));
            Buffer all = trace.keep(logits);
            TaskGraph graph = trace.end();
            try (Program program = tracer.compile()) {
                network.learned()
                        .forEach(parameter -> program.write(parameter.buffer(), parameter.initialValues(random)));
                program.run(graph);
                assertArrayEquals(
                        Features.of(nodes, 3, program.readFloats(all))
                                .pick(picks)
                                .values(),
                        program.readFloats(some),
                        1e-4f);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void halfPrecisionStaysNearFloatsOrIsRefused(String name) {
        Dataset data = Fixtures.random(1, 40, 8, 1);
        Model model = Models.gcn().layers(3).hidden(40).build();
        try (Device device = Device.open(name)) {
            Function<Engine, Double> loss = engine ->
                    Trainer.on(engine).epochs(3).fit(model, data).report().loss();
            Engine half = Engine.on(device).withPrecision(Precision.HALF).withForced(List.of("spmm:half"));
            if (name.equals("cpu")) {
                assertThrows(RefusedException.class, () -> loss.apply(half));
            } else {
                assertEquals(Fixtures.on("cpu", loss), loss.apply(half), 5e-3);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void halfPrecisionKeepsActivationsInLessMemory(String name) {
        assumeFalse(name.equals("cpu"));
        Dataset data = Fixtures.random(1, 4096, 8, 1);
        Model model = Models.gin().layers(4).hidden(64).build();
        try (Device device = Device.open(name);
                Stepper floats = Trainer.on(device).stepper(model, data);
                Stepper halves = Trainer.on(Engine.on(device).withPrecision(Precision.HALF))
                        .stepper(model, data)) {
            assertTrue(
                    halves.deviceBytes() < 0.85 * floats.deviceBytes(),
                    halves.deviceBytes() + " and " + floats.deviceBytes());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void updatesAreJoinedUnlessAVariantOfAdamIsAskedFor(String device) {
        Set<String> used = new HashSet<>();
        Function<List<String>, Double> loss = forced -> Fixtures.on(
                        device,
                        engine -> Trainer.on(engine.withForced(forced).withLog(used::add))
                                .epochs(3)
                                .fit(Models.gcn().hidden(4).build(), Fixtures.random(1, 20, 3, 1)))
                .report()
                .history()
                .getLast()
                .loss();
        double joined = loss.apply(List.of());
        assertFalse(used.contains("adam:definition"));
        assertEquals(joined, loss.apply(List.of("adam:definition")), 1e-5);
    }

    /** It is large enough for the products of the first layer, and those of the last one's gradient, to be joined. */
    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void joinedProductsGiveTheSameSteps(String device) {
        Dataset data = Fixtures.random(1, 1 << 14, 5, 1);
        Model model = Models.sage().hidden(256).build();
        Set<String> used = new HashSet<>();
        Function<Sampler, Double> loss = sampler -> Fixtures.on(
                        device,
                        engine -> Trainer.on(engine.withLog(used::add))
                                .epochs(3)
                                .sampler(sampler)
                                .fit(model, data))
                .report()
                .loss();
        double inOneBatch = loss.apply(Sampler.cluster().parts(1));
        assertEquals(inOneBatch, loss.apply(Sampler.full()), 1e-4);
        assertTrue(used.contains("joincolumns:definition"), used.toString());
    }

    @Test
    void aJoinedGradientIsTheSumOfItsTerms() {
        Samples samples = new Samples(1);
        int rows = 1 << 14;
        Tensor h = Tensor.of(Buffer.state(Buffer.Element.FLOAT, rows * 256L), rows, 256);
        Tensor first = Tensor.of(samples.matrix(256, 3), 256, 3);
        Tensor second = Tensor.of(samples.matrix(256, 3), 256, 3);
        Tensor upstream = Tensor.of(samples.matrix(rows, 3), rows, 3);
        Tensor scale = Tensor.of(samples.matrix(1, 3), 1, 3);
        Set<String> used = new HashSet<>();
        try (Device cpu = Device.open("cpu")) {
            Tracer tracer = new Tracer(Engine.on(cpu).withLog(used::add).planner());
            Trace trace = tracer.begin("gradients");
            List<Buffer> kept = Stream.of(
                            h.times(first).plus(h.times(second).timesRow(scale)),
                            h.times(first),
                            h.times(second).timesRow(scale))
                    .map(output -> trace.keep(new Gradients(output, upstream).of(h)))
                    .toList();
            TaskGraph graph = trace.end();
            try (Program program = tracer.compile()) {
                program.run(graph);
                float[] sum = program.readFloats(kept.get(1));
                float[] other = program.readFloats(kept.get(2));
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += other[i];
                }
                assertArrayEquals(sum, program.readFloats(kept.getFirst()), 1e-5f);
            }
        }
        assertTrue(used.contains("joincolumns:definition"), used.toString());
    }
}
