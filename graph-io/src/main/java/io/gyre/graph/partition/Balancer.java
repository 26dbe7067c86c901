package io.gyre.graph.partition;

/** Moves nodes out of overloaded parts, first those that cost the least cut for their weight. */
final class Balancer extends Search {
    private static final int MOST_PASSES = 32;

    Balancer(Assignment assignment, int[] order) {
        super(assignment, order);
    }

    /** One constraint takes one pass. Several may conflict, and it then ends where no single move helps. */
    void balance() {
        boolean moved = true;
        for (int pass = 0; moved && pass < MOST_PASSES && !assignment.loads.balanced(); pass++) {
            startPass();
            moved = false;
            while (!assignment.loads.balanced() && step()) {
                moved = true;
            }
        }
    }

    @Override
    boolean mayMove(int node) {
        return burden(node) > 0;
    }

    @Override
    int target(int node) {
        int neighbouring = assignment.bestTarget(node, 0);
        return neighbouring == Assignment.NOWHERE
                ? assignment.loads.refuge(node, assignment.partOf[node])
                : neighbouring;
    }

    @Override
    float priority(int node, int gain) {
        return (float) (gain / burden(node));
    }

    private double burden(int node) {
        return assignment.loads.burden(node, assignment.partOf[node]);
    }
}
