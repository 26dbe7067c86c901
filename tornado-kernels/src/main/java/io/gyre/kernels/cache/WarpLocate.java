package io.gyre.kernels.cache;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * A thread places one node, and a block takes its rows from the two counters at once. The rows depend on the timing of
 * threads, but the values that are read through them do not.
 */
public final class WarpLocate extends WarpVariant<Locate> {
    private static final int THREADS = 256;

    public WarpLocate() {
        super(Locate.class);
    }

    @Override
    public List<Task> tasks(Locate locate, Planner planner) {
        return List.of(
                locate.beginning(),
                Task.warps(
                        WarpLocate.class,
                        "place",
                        Math.ceilDiv(locate.pool().regionRows(), THREADS),
                        THREADS,
                        locate.arguments()),
                locate.ending());
    }

    static void place(
            int[] nodes,
            int[] where,
            int[] owners,
            int[] header,
            int[] moves,
            int[] places,
            int cached,
            int regionRows,
            boolean match) {
        int i = Grid.block() * THREADS + Grid.thread();
        int node = i < regionRows ? nodes[i] : -1;
        int row = node < 0 ? -1 : where[node];
        int base = header[Locate.BASE];
        int lacks = Locate.lacks(node, row, cached);
        int copied = match ? lacks & Locate.isInOtherRegion(owners, node, row, base, regionRows) : 0;
        int amongFetched = Atomics.draw(header, Locate.FETCHED, lacks > copied, THREADS / Warp.SIZE);
        int amongCopied = Atomics.draw(header, Locate.COPIED, copied != 0, THREADS / Warp.SIZE);
        if (lacks != 0) {
            row = Locate.assign(
                    where,
                    owners,
                    moves,
                    node,
                    row,
                    copied,
                    copied == 0 ? amongFetched : amongCopied,
                    base,
                    regionRows);
        }
        if (i < regionRows) {
            places[i] = row;
        }
    }
}
