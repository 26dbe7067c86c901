package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.PerNode;
import io.gyre.runtime.Buffer;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;

/**
 * All that some hops of aggregation read around some nodes. Only the nodes short of the last hop have their edges, but all
 * have the degrees of the whole graph. So the results at the centres are the whole graph's, and those further out mean
 * nothing. Nodes keep their order, and so sums do too. Time and memory follow its own size, not the graph's.
 */
public final class Neighborhood implements Feed {
    private final Graph whole;
    private final int[] nodes;
    private final Int2IntOpenHashMap rows = new Int2IntOpenHashMap();
    private final CopiedRows copied;

    public Neighborhood(Graph whole, int[] centres, int hops) {
        this.whole = whole;
        IntOpenHashSet seen = new IntOpenHashSet(centres);
        IntOpenHashSet rim = new IntOpenHashSet(centres);
        for (int hop = 0; hop < hops; hop++) {
            rim = beyond(rim, seen);
        }
        nodes = seen.toIntArray();
        Arrays.sort(nodes);
        int[] offsets = new int[nodes.length + 1];
        for (int row = 0; row < nodes.length; row++) {
            rows.put(nodes[row], row);
            offsets[row + 1] = offsets[row] + (rim.contains(nodes[row]) ? 0 : whole.degree(nodes[row]));
        }
        copied = CopiedRows.of(whole, offsets, row -> nodes[row], rows::get);
    }

    /** The neighbours that are new, which are then seen. */
    private IntOpenHashSet beyond(IntOpenHashSet rim, IntOpenHashSet seen) {
        IntOpenHashSet next = new IntOpenHashSet();
        for (int node : rim.toIntArray()) {
            for (int edge = whole.offsets()[node]; edge < whole.offsets()[node + 1]; edge++) {
                if (seen.add(whole.sources()[edge])) {
                    next.add(whole.sources()[edge]);
                }
            }
        }
        return next;
    }

    /** The whole graph's node of a row. */
    public int node(int row) {
        return nodes[row];
    }

    /** The row of one of its nodes. */
    public int row(int node) {
        return rows.get(node);
    }

    @Override
    public int nodes() {
        return nodes.length;
    }

    @Override
    public boolean symmetric() {
        return false;
    }

    @Override
    public SparseMatrix edges(boolean reversed) {
        SparseMatrix edges = SparseMatrix.of(nodes.length, copied.offsets(), copied.sources())
                .withWeights(copied.weights().length == 0 ? Buffer.NO_FLOATS : Buffer.constant(copied.weights()));
        return reversed ? edges.transpose() : edges;
    }

    @Override
    public Buffer perNode(PerNode value) {
        float[] values = new float[nodes.length];
        for (int row = 0; row < nodes.length; row++) {
            values[row] = (float) value.of(whole, nodes[row]);
        }
        return Buffer.constant(values);
    }

    @Override
    public BitAdjacency counts(PerNode diagonal) {
        return Tiler.tile(
                copied.offsets(),
                copied.sources(),
                Arrays.stream(nodes).map(node -> (int) diagonal.of(whole, node)).toArray(),
                Tiler.NO_TILES);
    }
}
