package io.gyre.graph.synthetic;

import java.util.List;

/**
 * The sizes of a synthetic data set. Nodes that are in neither the training nor the validation part are for testing.
 *
 * @param edges directed entries: an undirected edge counts twice
 * @param classes also the number of communities
 * @param maxDegree aimed for; merging repeated edges lowers it
 * @param inside the share of edges drawn inside a community, before repeats merge
 * @param signal the length of a class's mean feature vector, where the noise has variance 1 in each feature
 */
record Shape(
        String name,
        int nodes,
        int edges,
        int features,
        int classes,
        int train,
        int valid,
        int maxDegree,
        double inside,
        double signal) {

    static final List<Shape> ALL = List.of(
            new Shape("arxiv", 169_343, 2_315_598, 128, 40, 90_941, 29_799, 13_000, 0.65, 2.0),
            new Shape("reddit", 232_965, 114_615_892, 602, 41, 153_431, 23_831, 21_000, 0.80, 1.0),
            new Shape("products", 2_449_029, 123_718_280, 100, 47, 196_615, 39_323, 17_000, 0.80, 1.5),
            new Shape("wide", 2_200_000, 22_000_000, 1024, 16, 100_000, 10_000, 5_000, 0.80, 2.0),
            new Shape("small", 3_000, 24_000, 32, 5, 1_800, 600, 150, 0.75, 1.3));

    /** Communities are equal runs of the nodes as they are numbered before shuffling. */
    int community(int node) {
        return (int) ((long) node * classes / nodes);
    }

    int communityStart(int community) {
        return (int) Math.ceilDiv((long) community * nodes, classes);
    }
}
