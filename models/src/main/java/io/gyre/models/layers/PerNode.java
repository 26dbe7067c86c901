package io.gyre.models.layers;

import io.gyre.graph.Graph;
import java.util.stream.IntStream;

/** A number that depends on a node's own edges. */
@FunctionalInterface
public interface PerNode {
    double of(Graph graph, int node);

    default float[] floats(Graph graph) {
        float[] values = new float[graph.nodes()];
        IntStream.range(0, values.length).parallel().forEach(node -> values[node] = (float) of(graph, node));
        return values;
    }
}
