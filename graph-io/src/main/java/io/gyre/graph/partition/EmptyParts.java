package io.gyre.graph.partition;

/** Gives each empty part a node. Parts stay empty only where they are meant to hold very few. */
final class EmptyParts {
    private EmptyParts() {}

    /** Takes nodes of low degree, which cost the least cut, from parts that have more than one. */
    static void fill(WeightedGraph graph, int[] partOf, int parts) {
        int[] sizes = new int[parts];
        for (int part : partOf) {
            sizes[part]++;
        }
        int[] candidates = Orders.byDegree(graph);
        int next = 0;
        for (int part = 0; part < parts; part++) {
            while (sizes[part] == 0) {
                int node = candidates[next++];
                if (sizes[partOf[node]] > 1) {
                    sizes[partOf[node]]--;
                    sizes[part]++;
                    partOf[node] = part;
                }
            }
        }
    }
}
