package io.gyre.models.layers;

import io.gyre.graph.InputException;
import io.gyre.kernels.block.RowOffsets;
import io.gyre.runtime.Buffer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The buffers that a {@link Block} views.
 *
 * @param rows if it is {@code byRows}, where each target's edges start, and then their number; otherwise each edge's target
 * @param weights absent for edges of weight 1
 * @param nodes the node of each source, or -1 for one that is only padding; may be absent
 */
public record Wiring(
        int targets, int sources, boolean byRows, Buffer rows, Buffer edgeSources, Buffer weights, Buffer nodes) {
    public Wiring {
        if (targets < 1 || targets > sources) {
            throw new InputException("a block cannot have " + targets + " targets and " + sources
                    + " sources (its targets are its first sources)");
        }
        if (rows.length() != (byRows ? targets + 1L : edgeSources.length())) {
            throw new InputException(
                    byRows
                            ? targets + " targets need " + (targets + 1L) + " offsets, not " + rows.length()
                            : "the edges have " + rows.length() + " targets, but " + edgeSources.length() + " sources");
        }
        if (weights.isPresent() && weights.length() != edgeSources.length()) {
            throw new InputException(edgeSources.length() + " edges need as many weights, not " + weights.length());
        }
    }

    /** The offsets of a view of arrays on the host. */
    public int[] offsets() {
        int[] given = rows.constantInts();
        return byRows
                ? given
                : IntStream.rangeClosed(0, targets)
                        .map(row -> given.length == 0 ? 0 : RowOffsets.start(given, given.length, row))
                        .toArray();
    }

    /** @param read gives a buffer's array */
    void validate(Function<Buffer, Object> read) {
        int[] starts = (int[]) read.apply(rows);
        int[] ends = (int[]) read.apply(edgeSources);
        for (int i = 0; i < starts.length; i++) {
            int least = i == 0 ? 0 : starts[i - 1];
            int most = !byRows ? targets - 1 : i == 0 ? 0 : ends.length;
            if (starts[i] < least || starts[i] > most) {
                throw new InputException((byRows ? "offset " : "the target of edge ") + i + " is " + starts[i]
                        + " (use " + least + " to " + most + ", in rising order)");
            }
        }
        int edges = byRows ? starts[targets] : ends.length;
        float[] values = weights.isPresent() ? (float[]) read.apply(weights) : new float[0];
        for (int edge = 0; edge < edges; edge++) {
            if (ends[edge] < 0 || ends[edge] >= sources) {
                throw new InputException(
                        "the source of edge " + edge + " is " + ends[edge] + " (use 0 to " + (sources - 1) + ")");
            }
            if (values.length > 0 && !Float.isFinite(values[edge])) {
                throw new InputException("edge " + edge + " has the weight " + values[edge] + " (use a finite number)");
            }
        }
    }
}
