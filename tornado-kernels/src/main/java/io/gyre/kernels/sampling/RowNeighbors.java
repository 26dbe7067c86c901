package io.gyre.kernels.sampling;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** A CPU thread draws a target's edges together, so that they share half of their hashes, and do not wait for each other. */
public final class RowNeighbors extends HostVariant<Neighbors> {
    public RowNeighbors() {
        super(Neighbors.class, "rows");
    }

    @Override
    public List<Task> tasks(Neighbors neighbors, Planner planner) {
        return neighbors.around(planner::tasks, task -> task, RowNeighbors.class);
    }

    static void draw(
            int first,
            int count,
            int[] starts,
            int[] sources,
            float[] graphWeights,
            int[] nodes,
            int[] random,
            int[] offsets,
            int[] drawn,
            float[] weights,
            int targets,
            int hop,
            boolean weighted) {
        int end = Math.clamp(offsets[targets], first, first + count);
        for (int from = first, target = PrefixSum.rowOf(offsets, targets, first); from < end; target++) {
            int to = Math.min(offsets[target + 1], end);
            if (from == to) {
                continue;
            }
            int start = starts[nodes[target]];
            int degree = starts[nodes[target] + 1] - start;
            for (int edge = from; edge < to; edge++) {
                drawn[edge] = edge - offsets[target];
            }
            if (offsets[target + 1] - offsets[target] < degree) {
                Shuffle.elements(Neighbors.key(random, hop, nodes[target]), drawn, from, to, degree);
            }
            for (int edge = from; edge < to; edge++) {
                if (weighted) {
                    weights[edge] = graphWeights[start + drawn[edge]];
                }
                drawn[edge] = sources[start + drawn[edge]];
            }
            from = to;
        }
        Arrays.fill(drawn, end, first + count, -1);
        if (weighted) {
            Arrays.fill(weights, end, first + count, 0f);
        }
    }
}
