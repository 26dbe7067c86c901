package io.gyre.graph.partition;

import java.util.Arrays;

/** The loads of each part, and every question of balance that moving a node raises. */
final class Loads {
    private final Demands demands;
    private final Quotas quotas;
    private final int constraints;

    /** These have a row for each part. */
    private final long[] loads;

    private final long[] limits;

    /** What one unit of each constraint counts for, so that all totals weigh alike. */
    private final double[] units;

    private int broken;
    private int next;

    /**
     * With one constraint, limits among clusters are raised to where any of them fits in a part that is below its share. With several,
     * undoing such slack at the next level costs more than it gains.
     */
    Loads(WeightedGraph graph, Quotas quotas, int[] partOf) {
        this.quotas = quotas;
        demands = graph.demands;
        constraints = demands.constraints;
        loads = new long[quotas.parts() * constraints];
        limits = new long[loads.length];
        units = new double[constraints];
        Arrays.setAll(units, constraint -> (double) graph.totalWeight / Math.max(1, demands.total(constraint)));
        Arrays.setAll(limits, i -> {
            int part = i / constraints;
            int constraint = i % constraints;
            long largest = demands.heaviest(constraint)
                    + (demands.merged && constraints == 1 ? quotas.share(part, constraint) - 1 : 0);
            return Math.max(quotas.limit(part, constraint), largest);
        });
        for (int node = 0; node < partOf.length; node++) {
            add(partOf[node], node, 1);
        }
    }

    void move(int node, int from, int to) {
        add(from, node, -1);
        add(to, node, 1);
    }

    boolean balanced() {
        return broken == 0;
    }

    /** The sum of all that lies above a limit. */
    double overload() {
        double sum = 0;
        for (int i = 0; broken > 0 && i < loads.length; i++) {
            sum += units[i % constraints] * Math.max(0, loads[i] - limits[i]);
        }
        return sum;
    }

    /** The node's weight in those constraints that the part breaks. */
    double burden(int node, int part) {
        double sum = 0;
        for (int constraint = 0; constraint < constraints; constraint++) {
            sum += room(part, constraint) < 0 ? units[constraint] * demands.get(node, constraint) : 0;
        }
        return sum;
    }

    /** Whether the node fits, if the part may exceed its limits by the given fraction of them. */
    boolean fits(int node, int part, double excess) {
        for (int constraint = 0; constraint < constraints; constraint++) {
            int demand = demands.get(node, constraint);
            if (demand > 0
                    && demand - room(part, constraint) > Math.ceil(excess * limits[part * constraints + constraint])) {
                return false;
            }
        }
        return true;
    }

    /** Limits alone would let a few parts drain away, so a part keeps half of each share. */
    boolean canSpare(int node, int part) {
        for (int constraint = 0; constraint < constraints; constraint++) {
            int demand = demands.get(node, constraint);
            if (demand > 0 && 2 * (loads[part * constraints + constraint] - demand) < quotas.share(part, constraint)) {
                return burden(node, part) > 0;
            }
        }
        return true;
    }

    /** That of the first constraint, to break ties with. */
    long room(int part) {
        return room(part, 0);
    }

    /**
     * Where a node can go that no neighbour has room for: to a part in which it fits, or else to the one where the move lowers the
     * {@link #overload} most, since another constraint may be easier to mend. With one constraint, some part always fits it.
     */
    int refuge(int node, int from) {
        int best = Assignment.NOWHERE;
        double bestRelief = 1e-9;
        for (int tried = 0; tried < quotas.parts(); tried++) {
            if (next != from) {
                if (fits(node, next, 0) && isLight(next, node)) {
                    return next;
                }
                double relief = relief(node, from, next);
                best = relief > bestRelief ? next : best;
                bestRelief = Math.max(bestRelief, relief);
            }
            next = (next + 1) % quotas.parts();
        }
        return best;
    }

    private boolean isLight(int part, int node) {
        for (int constraint = 0; constraint < constraints; constraint++) {
            if (demands.get(node, constraint) > 0
                    && loads[part * constraints + constraint] >= quotas.share(part, constraint)) {
                return false;
            }
        }
        return true;
    }

    private double relief(int node, int from, int to) {
        double sum = 0;
        for (int constraint = 0; constraint < constraints; constraint++) {
            int demand = demands.get(node, constraint);
            sum += units[constraint]
                    * (Math.clamp(-room(from, constraint), 0, demand)
                            - Math.clamp(demand - room(to, constraint), 0, demand));
        }
        return sum;
    }

    private long room(int part, int constraint) {
        return limits[part * constraints + constraint] - loads[part * constraints + constraint];
    }

    void add(int part, int node, int sign) {
        for (int constraint = 0; constraint < constraints; constraint++) {
            broken -= room(part, constraint) < 0 ? 1 : 0;
            loads[part * constraints + constraint] += (long) sign * demands.get(node, constraint);
            broken += room(part, constraint) < 0 ? 1 : 0;
        }
    }
}
