package io.gyre.graph.partition;

/** Adds up edge weights by the part or cluster at the far end. Clearing costs as much as was added, not the size. */
final class Links {
    private final int[] weights;
    private final int[] linked;
    private int count;

    Links(int groups) {
        weights = new int[groups];
        linked = new int[groups + 1];
    }

    void clear() {
        for (int index = 0; index < count; index++) {
            weights[linked[index]] = 0;
        }
        count = 0;
    }

    void addEdgesOf(WeightedGraph graph, int node, int[] groupOf) {
        int found = count;
        for (int entry = graph.offsets[node], end = graph.offsets[node + 1]; entry < end; entry++) {
            int group = groupOf[graph.neighbours[entry]];
            int before = weights[group];
            // Keeps the slot only for a new group, without a branch that could not be predicted.
            linked[found] = group;
            found += (before - 1) >>> 31;
            weights[group] = before + graph.edgeWeight(entry);
        }
        count = found;
    }

    /** How many groups have a link. */
    int count() {
        return count;
    }

    int group(int index) {
        return linked[index];
    }

    int weightTo(int group) {
        return weights[group];
    }
}
