package io.gyre.graph.partition;

import io.gyre.graph.Features;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What each node adds to each of the totals that parts must share evenly. No total overflows an int. */
final class Demands {
    final int constraints;

    /** A row for each node. */
    private final int[] values;

    private final int[] totals;
    private final int[] heaviest;

    /** Whether nodes stand for clusters, which a later level can still split. */
    final boolean merged;

    private Demands(int constraints, int[] values, boolean merged) {
        this.constraints = constraints;
        this.values = values;
        this.merged = merged;
        totals = new int[constraints];
        heaviest = new int[constraints];
        for (int row = 0; row < values.length; row += constraints) {
            for (int constraint = 0; constraint < constraints; constraint++) {
                totals[constraint] += values[row + constraint];
                heaviest[constraint] = Math.max(heaviest[constraint], values[row + constraint]);
            }
        }
    }

    static Demands of(int nodes, List<IntUnaryOperator> each) {
        int[] values = new int[Features.elements(nodes, each.size())];
        Arrays.setAll(values, i -> each.get(i % each.size()).applyAsInt(i / each.size()));
        return new Demands(each.size(), values, false);
    }

    int get(int node, int constraint) {
        return values[node * constraints + constraint];
    }

    int total(int constraint) {
        return totals[constraint];
    }

    int heaviest(int constraint) {
        return heaviest[constraint];
    }

    /** A row for each group. */
    Demands summed(int[] groupOf, int groups) {
        int[] sums = new int[groups * constraints];
        for (int node = 0; node < groupOf.length; node++) {
            for (int constraint = 0; constraint < constraints; constraint++) {
                sums[groupOf[node] * constraints + constraint] += get(node, constraint);
            }
        }
        return new Demands(constraints, sums, true);
    }

    /** Those of one group's members, in their order. */
    Demands within(Groups groups, int group) {
        int[] picked = new int[groups.size(group) * constraints];
        Arrays.setAll(picked, i -> get(groups.members[groups.starts[group] + i / constraints], i % constraints));
        return new Demands(constraints, picked, merged);
    }

    /** The largest part over the mean, for the constraint of which that is most. */
    double imbalance(int[] partOf, int parts) {
        Demands loads = summed(partOf, parts);
        return IntStream.range(0, constraints)
                .filter(constraint -> totals[constraint] > 0)
                .mapToDouble(constraint -> (double) loads.heaviest[constraint] * parts / totals[constraint])
                .max()
                .orElse(1);
    }
}
