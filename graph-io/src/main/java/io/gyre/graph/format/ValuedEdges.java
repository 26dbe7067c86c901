package io.gyre.graph.format;

import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import java.util.List;

/** Collects the edges of a format that may give each a value, which is its weight only if that was asked for. */
final class ValuedEdges {
    private final Graph.Builder graph;
    private final boolean weighted;
    private boolean valued;

    ValuedEdges(int nodes, LoadOptions options) {
        graph = Graph.builder(nodes).directed(options.directed());
        weighted = options.weighted();
    }

    void add(int source, int target, float value) {
        if (weighted) {
            graph.add(source, target, value);
        } else {
            graph.add(source, target);
            valued |= value != 1;
        }
    }

    Graph build(List<String> notes) {
        if (valued) {
            notes.add(Request.UNUSED_WEIGHTS);
        }
        return graph.build();
    }
}
