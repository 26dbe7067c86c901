package io.gyre.graph.partition;

/** Merges each cluster into one node, and the edges between two clusters into one edge. */
final class Contraction {
    private Contraction() {}

    static WeightedGraph of(WeightedGraph graph, Groups clusters) {
        int count = clusters.count();
        int room = (int) Math.min(graph.entries(), (long) count * count);
        int[] offsets = new int[count + 1];
        int[] neighbours = new int[room];
        int[] edgeWeights = new int[room];
        int[] nodeWeights = new int[count];
        Links links = new Links(count);
        int entries = 0;
        for (int cluster = 0; cluster < count; cluster++) {
            links.clear();
            for (int index = clusters.starts[cluster]; index < clusters.starts[cluster + 1]; index++) {
                links.addEdgesOf(graph, clusters.members[index], clusters.groupOf);
                nodeWeights[cluster] += graph.nodeWeights[clusters.members[index]];
            }
            for (int index = 0; index < links.count(); index++) {
                int neighbour = links.group(index);
                if (neighbour != cluster) {
                    neighbours[entries] = neighbour;
                    edgeWeights[entries++] = links.weightTo(neighbour);
                }
            }
            offsets[cluster + 1] = entries;
        }
        return new WeightedGraph(
                offsets, neighbours, edgeWeights, nodeWeights, graph.demands.summed(clusters.groupOf, count));
    }
}
