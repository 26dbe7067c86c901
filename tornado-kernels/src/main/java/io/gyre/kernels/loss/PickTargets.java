package io.gyre.kernels.loss;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** What a loss wants of a batch's seeds: their classes, or their rows of labels. Padding gets -1, and so takes no part. */
public record PickTargets(Buffer targets, Buffer nodes, int rows, int columns, Buffer picked) implements Operation {
    public PickTargets {
        nodes.require("nodes", Element.INT, rows);
        picked.require("picked", targets.element(), (long) rows * columns);
    }

    static void classes(int first, int count, int[] targets, int[] nodes, int[] picked) {
        for (@Parallel int t = 0; t < count; t++) {
            int node = nodes[first + t];
            picked[first + t] = node < 0 ? -1 : targets[node];
        }
    }

    static void labels(int first, int count, float[] targets, int[] nodes, float[] picked, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int node = nodes[(first + t) / columns];
            picked[first + t] = node < 0 ? -1f : targets[node * columns + (first + t) % columns];
        }
    }

    @Override
    public Task.Loop definition() {
        return targets.element() == Element.INT
                ? Task.loop(PickTargets.class, "classes", rows, targets, nodes, picked)
                : Task.loop(PickTargets.class, "labels", (long) rows * columns, targets, nodes, picked, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(picked, columns));
    }
}
