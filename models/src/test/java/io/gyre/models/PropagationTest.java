package io.gyre.models;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.runtime.TestDevices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Small graphs on which aggregation easily goes wrong. */
@ParameterizedClass
@MethodSource(TestDevices.ALL)
record PropagationTest(String device) {
    private float[] spread(Propagation how, int hops, Graph.Builder graph, float... x) {
        Dataset data = Dataset.of(graph.build(), Features.of(x.length, 1, x), new Labels.None());
        return Fixtures.on(device, engine -> how.apply(engine, data, hops).values());
    }

    private static Graph.Builder directed(int nodes) {
        return Graph.builder(nodes).directed(true);
    }

    @Test
    void noEdges() {
        assertArrayEquals(new float[] {0}, spread(Propagation.SUM, 1, directed(1), 5));
        assertArrayEquals(new float[] {0}, spread(Propagation.MEAN, 1, directed(1), 5));
        assertArrayEquals(new float[] {5}, spread(Propagation.GCN, 1, directed(1), 5));
    }

    @Test
    void trailingIsolatedNodesKeepTheirRows() {
        assertArrayEquals(
                new float[] {0, 1, 0}, spread(Propagation.SUM, 1, directed(3).add(0, 1), 1, 2, 3));
    }

    @Test
    void gcnAddsOnlyMissingSelfLoops() {
        assertArrayEquals(
                new float[] {1.5f, 1.5f},
                spread(Propagation.GCN, 1, Graph.builder(2).add(0, 0).add(0, 1), 1, 2),
                1e-6f);
    }

    @Test
    void repeatedEdgesCountOnce() {
        assertArrayEquals(
                new float[] {9, 0, 0},
                spread(Propagation.SUM, 1, directed(3).add(1, 0).add(1, 0).add(2, 0), 0, 3, 6));
        assertArrayEquals(
                new float[] {4.5f, 0, 0},
                spread(Propagation.MEAN, 1, directed(3).add(1, 0).add(1, 0).add(2, 0), 0, 3, 6));
    }

    @Test
    void hopsRepeat() {
        assertArrayEquals(
                new float[] {4, 8, 7, 6},
                spread(Propagation.SUM, 2, Graph.builder(4).add(0, 1).add(1, 2).add(2, 3), 1, 2, 3, 4));
        assertArrayEquals(
                new float[] {1, 2}, spread(Propagation.SUM, 0, Graph.builder(2).add(0, 1), 1, 2));
    }

    @Test
    void weightsScaleMessagesAndGcnDegrees() {
        assertArrayEquals(
                new float[] {1, 3 * 1 / 2f + 8 / 4f},
                spread(Propagation.GCN, 1, directed(2).add(0, 1, 3), 1, 8));
        assertArrayEquals(
                new float[] {0, 0, (3 - 2) / 2f},
                spread(Propagation.MEAN, 1, directed(3).add(0, 2, 3).add(1, 2, -1), 1, 2, 9));
        assertArrayEquals(
                new float[] {0}, spread(Propagation.GCN, 1, directed(1).add(0, 0, 0), 5));
    }

    @Test
    void gcnRefusesANegativeWeightByItsEdge() {
        String message = assertThrows(
                        InputException.class,
                        () -> spread(Propagation.GCN, 1, Graph.builder(2).add(0, 1, -2), 1, 2))
                .getMessage();
        assertTrue(message.startsWith("edge 1->0 has the weight -2.0"), message);
    }

    @Test
    void overflowIsRefused() {
        assertThrows(
                InputException.class,
                () -> spread(Propagation.SUM, 3, Graph.builder(2).add(0, 1, 1e20f), 1, 2));
    }
}
