package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.runtime.TestDevices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class InvarianceTest {
    /** Sparse features are sparse only for the CPU, so this also compares the two ways of multiplying them. */
    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void neitherNodeOrderNorDeviceChangesTheLogits(@ForAll Model.Kind kind, @ForAll long seed) {
        int nodes = 37;
        int columns = 11;
        Random random = new Random(seed);
        Dataset weighted = Fixtures.random(seed, nodes, columns, random.nextBoolean() ? 1 : 0.15);
        Dataset data = Fixtures.fitFor(kind, weighted);
        Model model = Models.of(kind)
                .layers(1 + random.nextInt(3))
                .hidden(9)
                .layerNorm(random.nextBoolean())
                .residual(random.nextBoolean())
                .build();
        TrainedModel trained =
                Fixtures.on("cpu", engine -> Trainer.on(engine).epochs(3).fit(model, data));
        float[] expected =
                Fixtures.on("cpu", engine -> trained.logits(engine, data)).values();

        List<Integer> place = new ArrayList<>(IntStream.range(0, nodes).boxed().toList());
        Collections.shuffle(place, random);
        Graph graph = weighted.graph();
        Graph.Builder moved = Graph.builder(nodes).directed(true);
        float[] features = new float[nodes * columns];
        for (int node = 0; node < nodes; node++) {
            System.arraycopy(data.features().values(), node * columns, features, place.get(node) * columns, columns);
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                moved.add(place.get(graph.sources()[edge]), place.get(node), graph.weights()[edge]);
            }
        }
        Dataset shuffled = Fixtures.fitFor(
                kind, Dataset.of(moved.build(), Features.of(nodes, columns, features), new Labels.None()));
        for (String device : TestDevices.all()) {
            float[] actual = Fixtures.on(device, engine -> trained.logits(engine, shuffled))
                    .values();
            for (int i = 0; i < expected.length; i++) {
                assertEquals(expected[i], actual[place.get(i / 3) * 3 + i % 3], 1e-4, device);
            }
        }
    }
}
