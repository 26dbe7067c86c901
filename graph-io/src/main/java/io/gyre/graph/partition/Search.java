package io.gyre.graph.partition;

import java.util.Arrays;

/**
 * One pass of moves, the best first, in which no node moves twice. A subclass says which nodes may move and where.
 *
 * <p>Nodes queue by the bound on their gain, and are measured only on reaching the front. One that falls short queues
 * again by its true gain. After a few such disappointments its neighbours' moves no longer promote it: measuring a hub
 * after each of them would take quadratic time.
 */
abstract class Search {
    private static final byte MOST_DISAPPOINTMENTS = 2;
    private static final byte DONE = Byte.MAX_VALUE;

    final Assignment assignment;
    private final GainQueue queue;
    private final byte[] disappointments;
    private final int[] order;

    /** The order breaks ties. */
    Search(Assignment assignment, int[] order) {
        this.assignment = assignment;
        this.order = order;
        queue = new GainQueue(order.length);
        disappointments = new byte[order.length];
    }

    abstract boolean mayMove(int node);

    /** A part, chosen after asking {@link Assignment#bestTarget} so that the gain is known; or nowhere. */
    abstract int target(int node);

    abstract float priority(int node, int gain);

    final void startPass() {
        queue.clear();
        Arrays.fill(disappointments, (byte) 0);
        for (int node : order) {
            offer(node);
        }
    }

    /** Makes the best move, or returns false if none is left. */
    final boolean step() {
        while (!queue.isEmpty()) {
            int node = queue.pop();
            if (!mayMove(node) || requeued(node, assignment.gainBound(node))) {
                continue;
            }
            int target = target(node);
            if (target == Assignment.NOWHERE || requeued(node, assignment.gain(node, target))) {
                disappointments[node] = (byte) Math.min(disappointments[node] + 1, MOST_DISAPPOINTMENTS);
            } else {
                move(node, target);
                return true;
            }
        }
        return false;
    }

    private void move(int node, int target) {
        assignment.move(node, target);
        disappointments[node] = DONE;
        WeightedGraph graph = assignment.graph;
        for (int entry = graph.offsets[node], end = graph.offsets[node + 1]; entry < end; entry++) {
            // A neighbour in the target part has only lost, and sinks when it reaches the front.
            if (assignment.partOf[graph.neighbours[entry]] != target) {
                offer(graph.neighbours[entry]);
            }
        }
    }

    private void offer(int node) {
        if (disappointments[node] < MOST_DISAPPOINTMENTS && mayMove(node)) {
            queue.raise(node, GainQueue.rank(priority(node, assignment.gainBound(node))));
        }
    }

    /** Puts the node back, if with this gain another would be ahead of it. */
    private boolean requeued(int node, int gain) {
        int rank = GainQueue.rank(priority(node, gain));
        boolean outranked = rank < queue.topRank();
        if (outranked) {
            queue.raise(node, rank);
        }
        return outranked;
    }
}
