package io.gyre.kernels.cache;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Notes the nodes of a batch, which lists none twice. With a {@code window} of 0 it counts their appearances. Otherwise the
 * batch at place p of its epoch adds the bit p modulo the window.
 *
 * @param cursor its first int is one more than the batch's place
 */
public record Tally(Buffer nodes, Buffer cursor, int window, Buffer tallies) implements Operation {
    public Tally {
        nodes.require("nodes", Element.INT, 0);
        cursor.require("cursor", Element.INT, 1);
        tallies.require("tallies", Element.INT, 0);
    }

    static void add(int first, int count, int[] nodes, int[] cursor, int[] tallies, int window) {
        for (@Parallel int t = 0; t < count; t++) {
            int node = nodes[first + t];
            if (node >= 0) {
                tallies[node] += 1 << ((cursor[0] - 1) % Math.max(window, 1));
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Tally.class, "add", nodes.length(), nodes, cursor, tallies, window);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(tallies, 1));
    }
}
