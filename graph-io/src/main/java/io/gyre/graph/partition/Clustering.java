package io.gyre.graph.partition;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds the nodes to merge, by one round of label propagation with a limit on a cluster's weight: each node in turn
 * joins the cluster that it is most linked to. Unlike a matching, that shrinks a power-law graph quickly.
 */
final class Clustering {
    private static final int NONE = -1;

    private final WeightedGraph graph;
    private final int weightLimit;
    private final SplittableRandom random;
    private final Links links;
    private final int[] clusterOf;
    private final int[] clusterWeights;

    /** For each constraint, what each cluster can still take. */
    private final int[][] rooms;

    private Clustering(WeightedGraph graph, int weightLimit, double share, SplittableRandom random) {
        this.graph = graph;
        this.weightLimit = weightLimit;
        this.random = random;
        links = new Links(graph.nodes());
        clusterOf = new int[graph.nodes()];
        Arrays.setAll(clusterOf, node -> node);
        clusterWeights = graph.nodeWeights.clone();
        rooms = new int[graph.demands.constraints][graph.nodes()];
        IntStream.range(0, rooms.length).forEach(constraint -> {
            int limit = (int) Math.ceil(share * graph.demands.total(constraint));
            Arrays.setAll(rooms[constraint], node -> Math.max(0, limit - graph.demands.get(node, constraint)));
        });
    }

    /** @param share the most of any constraint that a cluster may take */
    static Groups of(WeightedGraph graph, int weightLimit, double share, SplittableRandom random) {
        Clustering clustering = new Clustering(graph, weightLimit, share, random);
        // Hubs choose last, when their neighbours have formed clusters worth choosing from.
        for (int node : Orders.byDegree(graph)) {
            clustering.joinStrongest(node);
        }
        clustering.gatherLoners();
        return clustering.numbered();
    }

    private void joinStrongest(int node) {
        links.clear();
        links.addEdgesOf(graph, node, clusterOf);
        int best = clusterOf[node];
        double bestRating = rating(best, clusterWeights[best]);
        int count = links.count();
        // The first of equals wins, so the scan starts at a random link.
        int start = count == 0 ? 0 : random.nextInt(count);
        for (int step = start; step < start + count; step++) {
            int cluster = links.group(step < count ? step : step - count);
            double rating = rating(cluster, (double) clusterWeights[cluster] + graph.nodeWeights[node]);
            if (rating > bestRating && fits(node, cluster)) {
                best = cluster;
                bestRating = rating;
            }
        }
        join(node, best);
    }

    /** Rating by links alone would let heavy clusters swallow ever more, across the borders of communities. */
    private double rating(int cluster, double weightWithNode) {
        double linked = links.weightTo(cluster);
        return linked * linked / weightWithNode;
    }

    /**
     * The leaves of a hub whose cluster is full, and isolated nodes, have nothing to join and would stop the graph from
     * shrinking. Those that favour the same cluster, or have no edges, are merged with each other.
     */
    private void gatherLoners() {
        int isolated = graph.nodes();
        int[] gathering = new int[isolated + 1];
        Arrays.fill(gathering, NONE);
        for (int node = 0; node < graph.nodes(); node++) {
            boolean alone = clusterWeights[clusterOf[node]] == graph.nodeWeights[node];
            if (!alone || graph.nodeWeights[node] > weightLimit / 2) {
                continue;
            }
            int favourite = isolated;
            int heaviest = 0;
            for (int entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
                if (graph.edgeWeight(entry) > heaviest) {
                    heaviest = graph.edgeWeight(entry);
                    favourite = clusterOf[graph.neighbours[entry]];
                }
            }
            if (gathering[favourite] != NONE && fits(node, gathering[favourite])) {
                join(node, gathering[favourite]);
            } else {
                gathering[favourite] = clusterOf[node];
            }
        }
    }

    private boolean fits(int node, int cluster) {
        for (int constraint = 0; constraint < rooms.length; constraint++) {
            if (graph.demands.get(node, constraint) > rooms[constraint][cluster]) {
                return false;
            }
        }
        return graph.nodeWeights[node] <= weightLimit - clusterWeights[cluster];
    }

    private void join(int node, int cluster) {
        clusterWeights[clusterOf[node]] -= graph.nodeWeights[node];
        clusterWeights[cluster] += graph.nodeWeights[node];
        for (int constraint = 0; constraint < rooms.length; constraint++) {
            rooms[constraint][clusterOf[node]] += graph.demands.get(node, constraint);
            rooms[constraint][cluster] -= graph.demands.get(node, constraint);
        }
        clusterOf[node] = cluster;
    }

    private Groups numbered() {
        int[] numbers = new int[graph.nodes()];
        int count = 0;
        for (int cluster = 0; cluster < numbers.length; cluster++) {
            numbers[cluster] = count;
            count += clusterWeights[cluster] > 0 ? 1 : 0;
        }
        for (int node = 0; node < numbers.length; node++) {
            clusterOf[node] = numbers[clusterOf[node]];
        }
        return Groups.of(clusterOf, count);
    }
}
