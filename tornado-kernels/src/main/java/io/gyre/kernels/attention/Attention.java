package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;
import java.util.stream.Stream;

/**
 * The weights of attention, for each head. An edge u -> v scores LeakyReLU(ofSources[u] + ofTargets[v]), and its weight is
 * the softmax of that over the edges into v. Each target has exactly one self loop, whether or not the matrix lists one.
 *
 * @param a only its entries are used
 * @param reversed whether its rows are the sources, and not the targets
 * @param normalizers for each target and head: the largest score, and 1 over the sum of exponentials relative to it
 */
public record Attention(
        SparseMatrix a, boolean reversed, int heads, Buffer ofSources, Buffer ofTargets, Buffer normalizers) {
    static final float NEGATIVE_SLOPE = 0.2f;

    /** The edges of a row that one CPU thread takes. */
    private static final int SEGMENT = 128;

    public Attention {
        ofSources.require("ofSources", Element.FLOAT, (long) (reversed ? a.rows() : a.columns()) * heads);
        long targets = reversed ? a.columns() : a.rows();
        ofTargets.require("ofTargets", Element.FLOAT, targets * heads);
        normalizers.require("normalizers", Element.FLOAT, 2 * targets * heads);
    }

    static float score(float sum) {
        return Math.max(sum, NEGATIVE_SLOPE * sum);
    }

    static float slope(float sum) {
        return sum > 0f ? 1f : NEGATIVE_SLOPE;
    }

    /**
     * The weight between a row and the other end of one of its entries; 0 for a listed self loop.
     *
     * @param isLoop 1 for the self loop that every target has, and otherwise 0
     */
    static float weight(
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            int row,
            int other,
            int isLoop,
            int head,
            int heads,
            boolean reversed) {
        int target = (reversed ? other : row) * heads + head;
        float sum = ofSources[(reversed ? row : other) * heads + head] + ofTargets[target];
        float weight = (float) Math.exp(score(sum) - normalizers[2 * target]) * normalizers[2 * target + 1];
        return ((other ^ row) | isLoop) == 0 ? 0f : weight;
    }

    int targets() {
        return reversed ? a.columns() : a.rows();
    }

    /** A loop's arguments: the leading ones, these five buffers, the heads, the direction, the number of targets, and the others. */
    Object[] between(List<Object> leading, Object... others) {
        return Stream.of(leading.stream(), buffers(), Stream.<Object>of(heads, reversed, targets()), Stream.of(others))
                .flatMap(part -> part)
                .toArray();
    }

    /** A warp kernel's: the table of segments, these five buffers, and the others. */
    Object[] after(Segments segments, Object... others) {
        return Stream.of(Stream.of(segments.table()), buffers(), Stream.of(others))
                .flatMap(part -> part)
                .toArray();
    }

    private Stream<Object> buffers() {
        return Stream.of(a.offsets(), a.sources(), ofSources, ofTargets, normalizers);
    }

    Segments segments(Planner planner) {
        return Segments.of(a, SEGMENT, planner);
    }
}
