package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;

/**
 * A square matrix of counts, as the sum of three optional parts: tiles of bits for the tensor cores, scattered edges in
 * compressed sparse rows, and a diagonal of zeros and ones. {@link Tiler} makes one.
 *
 * @param largestDegree no row sums to more
 */
public record BitAdjacency(int nodes, int largestDegree, Tiles tiles, Buffer offsets, Buffer sources, Buffer loops) {
    public BitAdjacency {
        if (offsets.isPresent()) {
            offsets.require("offsets", Element.INT, nodes + 1L);
            loops.require("loops", Element.INT, loops.isPresent() ? nodes : 0);
        } else if (loops.isPresent() || !tiles.isPresent()) {
            throw new IllegalArgumentException("without scattered edges, an adjacency has tiles and no diagonal");
        }
    }

    public boolean hasScatteredEdges() {
        return offsets.isPresent();
    }

    /** The share of all tiles that are not stored. */
    public double skippedShare() {
        return 1 - (tiles.isPresent() ? tiles.steps().length() : 0) / ((double) layout().bands() * layout().steps());
    }

    Layout layout() {
        return Layout.ofRows(nodes, nodes, Coding.unsigned(1));
    }
}
