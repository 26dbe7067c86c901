package io.gyre.graph.partition;

/** Moves nodes out of overloaded parts, first those that cost the least cut for their weight. */
final class Balancer extends Search {
    Balancer(Assignment assignment, int[] order) {
        super(assignment, order);
    }

    void balance() {
        if (assignment.loads.balanced()) {
            return;
        }
        startPass();
        while (!assignment.loads.balanced()) {
            if (!step()) {
                throw new IllegalStateException("an overloaded part has no node to give");
            }
        }
    }

    @Override
    boolean mayMove(int node) {
        return assignment.loads.overloaded(assignment.partOf[node]);
    }

    @Override
    int target(int node) {
        int neighbouring = assignment.bestTarget(node, 0);
        return neighbouring == Assignment.NOWHERE ? assignment.loads.lightPart() : neighbouring;
    }

    @Override
    float priority(int node, int gain) {
        return (float) gain / assignment.graph.nodeWeights[node];
    }
}
