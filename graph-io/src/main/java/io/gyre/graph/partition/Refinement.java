package io.gyre.graph.partition;

import java.util.SplittableRandom;

/**
 * Balances a partition and lowers its cut.
 *
 * <p>In a power-law graph the parts that nodes want to join are always full, and a search within the limits is soon
 * stuck. So a round first overfills them, then evicts the nodes that matter least, and is taken back if that did not pay
 * (after Maas, Gottesbüren and Sanders 2024).
 */
final class Refinement {
    private static final int MOST_ROUNDS = 8;
    private static final double FIRST_EXCESS = 0.2;
    private static final double WORTHWHILE_GAIN = 0.002;

    private Refinement() {}

    static void refine(Assignment assignment, SplittableRandom random) {
        int[] order = Orders.shuffled(assignment.graph.nodes(), random);
        Balancer balancer = new Balancer(assignment, order);
        HillClimber climber = new HillClimber(assignment, order);
        balancer.balance();
        double excess = FIRST_EXCESS;
        int failures = 0;
        for (int round = 0; round < MOST_ROUNDS && failures < 2; round++) {
            long before = assignment.cut();
            int checkpoint = assignment.checkpoint();
            climber.climb(excess);
            balancer.balance();
            if (assignment.cut() > before) {
                assignment.revert(checkpoint);
            }
            if (before - assignment.cut() <= WORTHWHILE_GAIN * before) {
                excess /= 4;
                failures++;
            }
        }
        for (int round = 0; round < MOST_ROUNDS; round++) {
            long before = assignment.cut();
            climber.climb(0);
            if (before - assignment.cut() <= WORTHWHILE_GAIN * before) {
                break;
            }
        }
    }
}
