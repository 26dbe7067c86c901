package io.gyre.kernels.bits;

import io.gyre.kernels.Zeros;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums the scattered edges of hubs ahead of {@link PanelKernel}, with a block for each piece of one. A hub would keep its
 * panel's one block at work long after all others. A hub's first edge gives its row of the sums, so none is looked up.
 *
 * @param pieces for each: its row of the sums, its first edge, and one past its last
 */
record HubSums(Buffer pieces, Buffer sums) {
    static final HubSums NONE = new HubSums(Buffer.NO_INTS, Buffer.NO_INTS);

    /** A hub has at least so many edges. */
    static final int EDGES = 8192;

    private static final int PIECE = 2048;
    private static final int FIELDS = 3;

    /** Only the hubs that the host knows. */
    static HubSums of(BitAdjacency a, int columns) {
        if (a.largestDegree() < EDGES || !a.hasScatteredEdges() || a.offsets().role() != Buffer.Role.CONSTANT) {
            return NONE;
        }
        int[] offsets = a.offsets().constantInts();
        int[] pieces = IntStream.range(0, a.nodes())
                .filter(row -> offsets[row + 1] - offsets[row] >= EDGES)
                .flatMap(row -> IntStream.range(0, Math.ceilDiv(offsets[row + 1] - offsets[row], PIECE))
                        .map(piece -> offsets[row] + piece * PIECE)
                        .flatMap(from -> IntStream.of(
                                offsets[row] / EDGES, from, from + Math.min(PIECE, offsets[row + 1] - from))))
                .toArray();
        return pieces.length == 0
                ? NONE
                : new HubSums(
                        Buffer.constant(pieces),
                        Buffer.scratch(Element.INT, (long) (offsets[a.nodes()] / EDGES) * columns));
    }

    boolean isPresent() {
        return pieces.isPresent();
    }

    List<Task> tasks(BitSpmm spmm, Panel panel) {
        return !isPresent()
                ? List.of()
                : List.of(
                        Zeros.into(sums),
                        Task.warps(
                                HubSums.class,
                                "sum",
                                (long) pieces.length() / FIELDS * panel.across(),
                                panel.threads(),
                                pieces,
                                spmm.a().sources(),
                                spmm.x().fields(),
                                sums,
                                panel));
    }

    static void sum(int[] pieces, int[] sources, int[] fields, int[] sums, Panel panel) {
        int piece = Grid.block() / panel.across() * FIELDS;
        int firstColumn = Grid.block() % panel.across() * panel.columns();
        int[] row = Grid.sharedInts(panel.columns());
        for (int column = Grid.thread(); column < panel.columns(); column += panel.threads()) {
            row[column] = 0;
        }
        Grid.barrier();
        int end = pieces[piece + 2];
        int step = Scatter.teams(panel) * Scatter.CHUNK;
        for (int start = pieces[piece + 1] + Scatter.team(panel) * Scatter.CHUNK; start < end; start += step) {
            Scatter.addEdges(row, 0, sources, fields, start, end - start, 0, 0, firstColumn, panel);
        }
        Grid.barrier();
        int columns = Math.min(panel.columns(), panel.allColumns() - firstColumn);
        for (int column = Grid.thread(); column < columns; column += panel.threads()) {
            Atomics.add(sums, pieces[piece] * panel.allColumns() + firstColumn + column, row[column]);
        }
    }

    /** Adds them to a panel's sums. Lane i of every warp passes the range of row i's edges. */
    static void add(int[] shared, int[] sums, int start, int end, int firstColumn, Panel panel) {
        int columns = Math.min(panel.columns(), panel.allColumns() - firstColumn);
        for (int hubs = Warp.ballot(end - start >= EDGES); hubs != 0; hubs &= hubs - 1) {
            int row = Integer.bitCount((hubs & -hubs) - 1);
            int first = Warp.shuffle(start, row) / EDGES * panel.allColumns() + firstColumn;
            for (int column = Grid.thread(); column < columns; column += panel.threads()) {
                Atomics.add(shared, row * panel.stride() + column, sums[first + column]);
            }
        }
    }
}
