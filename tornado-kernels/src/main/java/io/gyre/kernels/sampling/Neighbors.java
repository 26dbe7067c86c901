package io.gyre.kernels.sampling;

import io.gyre.kernels.Keys;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Draws neighbours of the first {@code targets} nodes, uniformly and without replacement. What a node draws depends only
 * on its number, the hop and {@code random}, so every device draws the same.
 *
 * @param random the seed and the step
 * @param offsets where each target's edges start
 * @param drawn each edge's source, by its number in the graph; its length is the capacity for edges
 * @param weights each edge's weight; absent if the graph has none
 * @param overflow set to 1 if edges were left out for lack of room
 */
public record Neighbors(
        SparseMatrix graph,
        Buffer nodes,
        int targets,
        Fanout fanout,
        int hop,
        Buffer random,
        Buffer offsets,
        Buffer drawn,
        Buffer weights,
        Buffer overflow)
        implements Operation.Fused {
    public Neighbors {
        nodes.require("nodes", Element.INT, targets);
        random.require("random", Element.INT, 2);
        offsets.require("offsets", Element.INT, targets + 1L);
        drawn.require("drawn", Element.INT, 1);
        weights.requireIfPresent("weights", drawn.length());
    }

    /** The definition, with the best prefix sum. A thread draws one edge, so a hub holds up no one. */
    public static final class Scanned extends WarpVariant<Neighbors> {
        public Scanned() {
            super(Neighbors.class);
        }

        @Override
        public List<Task> tasks(Neighbors neighbors, Planner planner) {
            return neighbors.around(planner::tasks, task -> task, Neighbors.class);
        }
    }

    /** @param owner has the loop {@code draw}, with an item for each edge */
    <T> List<T> around(Function<PrefixSum, List<T>> scan, Function<Task.Loop, T> loop, Class<?> owner) {
        Buffer counts = Buffer.scratch(Element.INT, targets);
        List<T> tasks = new ArrayList<>();
        tasks.add(loop.apply(Task.loop(
                Neighbors.class,
                "count",
                targets,
                graph.offsets(),
                nodes,
                counts,
                fanout.count(),
                fanout.millionths())));
        tasks.addAll(scan.apply(new PrefixSum(counts, targets, drawn.length(), offsets, overflow)));
        tasks.add(loop.apply(Task.loop(
                owner,
                "draw",
                drawn.length(),
                graph.offsets(),
                graph.sources(),
                graph.weights(),
                nodes,
                random,
                offsets,
                drawn,
                weights,
                targets,
                hop,
                weights.isPresent())));
        return tasks;
    }

    static void count(int first, int count, int[] starts, int[] nodes, int[] counts, int fanout, int millionths) {
        for (@Parallel int t = 0; t < count; t++) {
            int node = nodes[first + t];
            counts[first + t] = node < 0 ? 0 : Fanout.keeps(starts[node + 1] - starts[node], fanout, millionths);
        }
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
        for (@Parallel int t = 0; t < count; t++) {
            int edge = first + t;
            int source = -1;
            float weight = 0f;
            if (edge < offsets[targets]) {
                int target = PrefixSum.rowOf(offsets, targets, edge);
                int node = nodes[target];
                int degree = starts[node + 1] - starts[node];
                int index = edge - offsets[target];
                if (offsets[target + 1] - offsets[target] < degree) {
                    index = Shuffle.element(key(random, hop, node), index, degree);
                }
                source = sources[starts[node] + index];
                weight = weighted ? graphWeights[starts[node] + index] : 0f;
            }
            drawn[edge] = source;
            if (weighted) {
                weights[edge] = weight;
            }
        }
    }

    static int key(int[] random, int hop, int node) {
        // Dropout's sites count up from 0.
        return Keys.of(random[0], random[1], -2 - hop, node);
    }

    @Override
    public List<Task.Loop> definitions() {
        return around(PrefixSum::definitions, loop -> loop, Neighbors.class);
    }

    @Override
    public List<Output> outputs() {
        return Stream.of(offsets, drawn, weights, overflow)
                .filter(Buffer::isPresent)
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }
}
