package io.gyre.graph.partition;

import io.gyre.graph.order.Shuffles;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Balances a partition and lowers its cut.
 *
 * <p>In a power-law graph the parts that nodes want to join are always full, and a search within the limits is soon
 * stuck. So a round first overfills them, then evicts the nodes that matter least, and is taken back if that did not
 * pay. Rounds within the limits come last.
 */
final class Refinement {
    private static final int MOST_ROUNDS = 12;
    private static final int FEWEST_ROUNDS = 2;
    /** A large graph gets fewer rounds: most of the gain is in the first. */
    private static final int ENTRIES_OF_ALL_ROUNDS = 1 << 26;
    /** By what fraction a part may exceed its limit. Each is used until a round gains too little. */
    private static final List<Double> EXCESSES = List.of(0.1, 0.025, 0.0);

    private static final double WORTHWHILE_GAIN = 0.002;

    private final Assignment assignment;
    private final Balancer balancer;
    private final HillClimber climber;

    private Refinement(Assignment assignment, int[] order) {
        this.assignment = assignment;
        balancer = new Balancer(assignment, order);
        climber = new HillClimber(assignment, order);
    }

    /** Changes {@code partOf} in place. */
    static Assignment refine(WeightedGraph graph, Quotas quotas, int[] partOf, SplittableRandom random) {
        Assignment assignment = new Assignment(graph, quotas, partOf);
        new Refinement(assignment, Shuffles.of(graph.nodes(), random)).run();
        return assignment;
    }

    private void run() {
        balancer.balance();
        int rounds = Math.clamp(ENTRIES_OF_ALL_ROUNDS / (assignment.graph.entries() + 1), FEWEST_ROUNDS, MOST_ROUNDS);
        for (int stage = 0; stage < EXCESSES.size() && rounds > 0; rounds--) {
            stage += paidOff(EXCESSES.get(stage)) ? 0 : 1;
        }
    }

    private boolean paidOff(double excess) {
        long before = assignment.cut();
        double overload = assignment.loads.overload();
        int checkpoint = assignment.checkpoint();
        climber.climb(excess);
        balancer.balance();
        if (!assignment.isBetterThan(overload, before + 1)) {
            assignment.revert(checkpoint);
        }
        return before - assignment.cut() > WORTHWHILE_GAIN * before;
    }
}
