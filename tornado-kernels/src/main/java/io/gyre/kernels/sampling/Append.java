package io.gyre.kernels.sampling;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** In place of an {@link IdMap}, gives every edge a row of its own after the targets. It serves a layer that only reads them. */
public record Append(Buffer drawn, Buffer nodes, int targets) implements Operation {
    public Append {
        drawn.require("drawn", Element.INT, 0);
        nodes.require("nodes", Element.INT, (long) targets + drawn.length());
    }

    static void copy(int first, int count, int[] drawn, int[] nodes, int targets) {
        for (@Parallel int t = 0; t < count; t++) {
            nodes[targets + first + t] = drawn[first + t];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Append.class, "copy", drawn.length(), drawn, nodes, targets);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(nodes, 1));
    }
}
