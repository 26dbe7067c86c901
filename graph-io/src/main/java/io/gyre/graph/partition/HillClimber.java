package io.gyre.graph.partition;

/**
 * The search of Fiduccia and Mattheyses (1982), among any number of parts: it moves boundary nodes even at a loss, and
 * then returns to the lowest cut that it saw.
 */
final class HillClimber extends Search {
    private static final int NODES_PER_FRUITLESS_MOVE = 50;
    private static final int LEAST_PATIENCE = 10;
    private static final int MOST_PATIENCE = 1000;

    /** How many moves in a row may fail to reach a new low. */
    private final int patience;

    private double excess;

    HillClimber(Assignment assignment, int[] order) {
        super(assignment, order);
        patience = Math.clamp(order.length / NODES_PER_FRUITLESS_MOVE, LEAST_PATIENCE, MOST_PATIENCE);
    }

    /** One pass, in which parts may exceed their limits by the given fraction. */
    void climb(double excess) {
        this.excess = excess;
        startPass();
        long lowestCut = assignment.cut();
        int best = assignment.checkpoint();
        int fruitless = 0;
        while (fruitless++ < patience && step()) {
            if (assignment.cut() < lowestCut) {
                fruitless = 0;
            }
            // Moves that change nothing are kept, so that the next pass starts from somewhere new.
            if (assignment.cut() <= lowestCut) {
                lowestCut = assignment.cut();
                best = assignment.checkpoint();
            }
        }
        assignment.revert(best);
    }

    @Override
    boolean mayMove(int node) {
        return assignment.onBoundary(node);
    }

    @Override
    int target(int node) {
        return assignment.loads.canSpare(node, assignment.partOf[node])
                ? assignment.bestTarget(node, excess)
                : Assignment.NOWHERE;
    }

    @Override
    float priority(int node, int gain) {
        return gain;
    }
}
