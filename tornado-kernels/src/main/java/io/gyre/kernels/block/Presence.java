package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A weight for each row that keeps padding out of a statistic: 0 for padding, and otherwise 1. Given the {@code total} of
 * those, it is instead what brings the root mean square of all rows to that of the real ones.
 */
public record Presence(Buffer nodes, int rows, Buffer total, Buffer weights) implements Operation {
    public Presence {
        nodes.require("nodes", Element.INT, rows);
        total.requireIfPresent("total", 1);
        weights.require("weights", Element.FLOAT, rows);
    }

    static void weigh(int first, int count, int[] nodes, float[] total, float[] weights, int rows, boolean rescales) {
        for (@Parallel int t = 0; t < count; t++) {
            float weight = rescales ? (float) Math.sqrt((double) rows / total[0]) : 1f;
            weights[first + t] = nodes[first + t] < 0 ? 0f : weight;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Presence.class, "weigh", rows, nodes, total, weights, rows, total.isPresent());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(weights, 1));
    }
}
