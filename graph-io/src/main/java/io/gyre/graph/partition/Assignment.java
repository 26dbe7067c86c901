package io.gyre.graph.partition;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A partition that is being improved: it keeps its cut, its loads and each node's prospects up to date as nodes move,
 * and can take moves back.
 *
 * <p>A table of every node's links to every part would outgrow the graph. So a node keeps only an upper bound on its
 * strongest link to another part, which {@link #bestTarget} makes exact. With two parts it is always exact.
 */
final class Assignment {
    static final int NOWHERE = -1;

    final WeightedGraph graph;
    final int[] partOf;
    final Loads loads;
    private final Links links;
    /** The weight of each node's edges within its part, and of those that leave it. */
    private final int[] inside;

    private final int[] outside;
    private final int[] strongestLink;
    /** Pairs of a node and the part that it left. */
    private final IntArrayList history = new IntArrayList();

    private long cut;

    /** Takes over {@code partOf}, and changes it in place. */
    Assignment(WeightedGraph graph, Quotas quotas, int[] partOf) {
        this.graph = graph;
        this.partOf = partOf;
        loads = new Loads(graph, quotas, partOf);
        links = new Links(quotas.parts());
        inside = new int[graph.nodes()];
        outside = new int[graph.nodes()];
        strongestLink = new int[graph.nodes()];
        for (int node = 0; node < graph.nodes(); node++) {
            measure(node);
            cut += outside[node];
        }
        cut /= 2;
    }

    long cut() {
        return cut;
    }

    /** Balance counts before the cut. */
    boolean isBetterThan(double otherOverload, long otherCut) {
        double overload = loads.overload();
        return overload < otherOverload || (overload == otherOverload && cut < otherCut);
    }

    Assignment orBetter(Assignment other) {
        return other.isBetterThan(loads.overload(), cut) ? other : this;
    }

    boolean onBoundary(int node) {
        return outside[node] > 0;
    }

    /** No move of this node lowers the cut by more. */
    int gainBound(int node) {
        return strongestLink[node] - inside[node];
    }

    /** Of the neighbouring parts in which the node fits, the one it is most linked to; or {@link #NOWHERE}. */
    int bestTarget(int node, double excess) {
        measure(node);
        int best = NOWHERE;
        int bestWeight = 0;
        for (int index = 0; index < links.count(); index++) {
            int part = links.group(index);
            int weight = links.weightTo(part);
            if (weight >= bestWeight
                    && part != partOf[node]
                    && loads.fits(node, part, excess)
                    && (weight > bestWeight || loads.room(part) > loads.room(best))) {
                best = part;
                bestWeight = weight;
            }
        }
        return best;
    }

    /** By how much a move lowers the cut. Valid only straight after {@link #bestTarget} for the same node. */
    int gain(int node, int target) {
        return links.weightTo(target) - inside[node];
    }

    void move(int node, int target) {
        history.add(node);
        history.add(partOf[node]);
        shift(node, target);
    }

    /** The present state, to {@link #revert} to. */
    int checkpoint() {
        return history.size();
    }

    void revert(int checkpoint) {
        while (history.size() > checkpoint) {
            int part = history.popInt();
            shift(history.popInt(), part);
        }
    }

    private void measure(int node) {
        links.clear();
        links.addEdgesOf(graph, node, partOf);
        int total = 0;
        int strongest = 0;
        for (int index = 0; index < links.count(); index++) {
            int part = links.group(index);
            int weight = part == partOf[node] ? 0 : links.weightTo(part);
            total += weight;
            strongest = Math.max(strongest, weight);
        }
        inside[node] = links.weightTo(partOf[node]);
        outside[node] = total;
        strongestLink[node] = strongest;
    }

    private void shift(int node, int target) {
        int source = partOf[node];
        int joined = 0;
        for (int entry = graph.offsets[node], end = graph.offsets[node + 1]; entry < end; entry++) {
            int neighbour = graph.neighbours[entry];
            int weight = graph.edgeWeight(entry);
            int part = partOf[neighbour];
            int gained = part == target ? weight : 0;
            int change = gained - (part == source ? weight : 0);
            joined += gained;
            inside[neighbour] += change;
            outside[neighbour] -= change;
            strongestLink[neighbour] = Math.min(outside[neighbour], strongestLink[neighbour] + weight - gained);
        }
        int left = inside[node];
        cut += left - joined;
        inside[node] = joined;
        outside[node] += left - joined;
        strongestLink[node] = Math.min(outside[node], Math.max(strongestLink[node], left));
        partOf[node] = target;
        loads.move(node, source, target);
    }
}
