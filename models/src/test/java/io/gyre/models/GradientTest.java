package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Labels;
import io.gyre.kernels.Engine;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.models.layers.Network;
import io.gyre.models.layers.Parameter;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Derived gradients against central differences, for every element of every parameter. */
class GradientTest {
    private static final int[] TRAIN = {0, 1, 2, 3, 5, 8, 9, 11};
    /** A step may cross a ReLU's kink or drown in rounding, so an element passes at any one of these. */
    private static final float[] STEPS = {1e-2f, 3e-3f, 1e-3f, 3e-4f};

    static Stream<Arguments> cases() {
        return TestDevices.real().stream()
                .flatMap(device -> Stream.of(Model.Kind.values()).map(kind -> Arguments.of(device, kind)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void denseFeaturesWithLayerNormAndResiduals(String device, Model.Kind kind) {
        Model model = Models.of(kind)
                .layers(3)
                .hidden(5)
                .dropout(0.2)
                .layerNorm(true)
                .residual(true)
                .build();
        assertTrue(Fixtures.on(device, engine -> check(engine, model, Fixtures.random(1, 12, 4, 1))) > 50);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void sparseFeaturesAndMultipleLabels(String device, Model.Kind kind) {
        Dataset single = Fixtures.random(2, 12, 60, 0.03);
        float[] marks = new float[12 * 4];
        for (int i = 0; i < marks.length; i += 3) {
            marks[i] = 1;
        }
        Dataset data =
                Dataset.of(single.graph(), single.features(), new Labels.Multi(marks, List.of("a", "b", "c", "d")));
        assertTrue(Fixtures.on(
                        device,
                        engine -> check(
                                engine, Models.of(kind).hidden(8).dropout(0.2).build(), data))
                > 20);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void maxKThroughTheSparseProducts(String device, Model.Kind kind) {
        assumeTrue(kind != Model.Kind.GAT, "attention has no sparse product");
        for (Models models :
                List.of(Models.of(kind).layers(3), Preset.REDDIT.model(kind).layers(2))) {
            Model model =
                    models.hidden(7).dropout(0.2).activation(Activation.maxK(2)).build();
            // Traced as for a GPU, where so large a share of the columns still takes the sparse path.
            assertTrue(Fixtures.on(
                            "emulator",
                            gpu -> Fixtures.on(
                                    device, engine -> check(engine, gpu, model, Fixtures.random(1, 12, 8, 1))))
                    > 50);
        }
    }

    private static int check(Engine engine, Model model, Dataset data) {
        return check(engine, engine, model, data);
    }

    /** Returns how many of the elements had a gradient large enough to tell right from wrong. */
    private static int check(Engine engine, Engine tracedFor, Model model, Dataset given) {
        Dataset data = Fixtures.fitFor(model.kind(), given);
        Description description = Fixtures.describe(model, data);
        Network network = description.network();
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("gradients");
        Loss loss = new Steps.Whole(
                        model, new WholeInput(tracedFor, description, data), data.labels(), TRAIN, Buffer.NO_INTS)
                .trace(trace, network, Buffer.constant(new int[] {1, 1}), Buffer.constant(new float[] {0.5f, 1.5f, 1, 2
                }));
        List<Buffer> kept = new ArrayList<>();
        for (Parameter parameter : network.learned()) {
            kept.add(Buffer.state(Buffer.Element.FLOAT, parameter.buffer().length()));
            trace.add(Pointwise.copy(trace.compute(loss.gradients().of(parameter.tensor())), kept.getLast()));
        }
        TaskGraph graph = trace.end();
        try (Program program = tracer.compile()) {
            SplittableRandom random = new SplittableRandom(3);
            for (Parameter parameter : network.learned()) {
                float[] values = parameter.initialValues(random);
                for (int i = 0; i < values.length; i++) {
                    values[i] += random.nextFloat(-0.3f, 0.3f);
                }
                program.write(parameter.buffer(), values);
            }
            program.run(graph);
            List<float[]> derived = kept.stream().map(program::readFloats).toList();
            int telling = 0;
            for (int p = 0; p < derived.size(); p++) {
                Parameter parameter = network.learned().get(p);
                for (int i = 0; i < derived.get(p).length; i++) {
                    double expected = derived.get(p)[i];
                    double tolerance = 1e-4 + 5e-3 * Math.abs(expected);
                    double slope = Double.NaN;
                    for (int s = 0; s < STEPS.length && !(Math.abs(slope - expected) <= tolerance); s++) {
                        slope = slope(program, graph, loss, parameter.buffer(), i, STEPS[s]);
                    }
                    assertEquals(slope, expected, tolerance, parameter.name() + "[" + i + "]");
                    telling += Math.abs(expected) > 1e-3 ? 1 : 0;
                }
            }
            return telling;
        }
    }

    private static double slope(Program program, TaskGraph graph, Loss loss, Buffer parameter, int index, float step) {
        float[] original = program.readFloats(parameter);
        double difference = 0;
        for (int sign : new int[] {1, -1}) {
            float[] moved = original.clone();
            moved[index] += sign * step;
            program.write(parameter, moved);
            program.run(graph);
            difference += sign * (double) program.readFloats(loss.value())[0];
        }
        program.write(parameter, original);
        return difference / (2 * step);
    }
}
