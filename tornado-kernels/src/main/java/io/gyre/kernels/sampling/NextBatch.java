package io.gyre.kernels.sampling;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Starts to sample the next batch of an epoch.
 *
 * @param cursor the place in the {@code order}, which advances, and the epoch's seed
 * @param order the batches, as they are to be run
 * @param seeds batch b has {@code size} of them from b times {@code size} on, or those that are left
 * @param random becomes that seed, and the batch's number
 * @param overflow is cleared
 */
public record NextBatch(
        Buffer cursor, Buffer order, Buffer seeds, int size, Buffer random, Buffer nodes, Buffer overflow)
        implements Operation.Fused {
    public NextBatch {
        cursor.require("cursor", Element.INT, 2);
        order.require("order", Element.INT, Math.ceilDiv(seeds.length(), size));
        random.require("random", Element.INT, 2);
        nodes.require("nodes", Element.INT, size);
        overflow.require("overflow", Element.INT, 1);
    }

    static void advance(int first, int count, int[] cursor, int[] order, int[] random, int[] overflow) {
        for (@Parallel int t = 0; t < count; t++) {
            int batch = order[cursor[first + t]];
            cursor[first + t] += 1;
            random[0] = cursor[1];
            random[1] = batch;
            overflow[0] = 0;
        }
    }

    static void fill(int first, int count, int[] random, int[] seeds, int[] nodes, int size, int length) {
        for (@Parallel int t = 0; t < count; t++) {
            int start = random[1] * size;
            nodes[first + t] = first + t < length - start ? seeds[start + first + t] : -1;
        }
    }

    @Override
    public List<Task.Loop> definitions() {
        return List.of(
                Task.loop(NextBatch.class, "advance", 1, cursor, order, random, overflow),
                Task.loop(NextBatch.class, "fill", size, random, seeds, nodes, size, seeds.length()));
    }

    @Override
    public List<Output> outputs() {
        return Stream.of(cursor, random, nodes, overflow)
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }
}
