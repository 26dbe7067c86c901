package io.gyre.kernels.spmm;

import io.gyre.ptx.Grid;
import io.gyre.runtime.Task;

/**
 * Deals out a launch's work: each of its {@link Teams} gets one item, such as a segment, and one slice.
 *
 * @param team the lanes of one
 * @param sliced whether blocks finish one slice before the next
 */
public record TeamGrid(int items, int slices, int team, int threads, boolean sliced) {
    /** With fewer reads of each row of x, there is too little to gain from the cache, and memory order does better. */
    static final int READS_TO_SLICE = 8;

    /** For so many groups of columns, each of which has all the slices of the teams. */
    public static TeamGrid of(SparseMatrix a, int items, Teams teams, int groups, int threads) {
        return new TeamGrid(items, groups * teams.slices(), teams.size(), threads, a.reads() >= READS_TO_SLICE);
    }

    public Task task(Class<?> owner, String kernel, Object... arguments) {
        return Task.warps(owner, kernel, (long) blocksPerSlice() * slices, threads, arguments);
    }

    public static int slice(TeamGrid grid) {
        return grid.sliced ? Grid.block() / grid.blocksPerSlice() : Grid.block() % grid.slices;
    }

    /** A team that {@link #isSpare} repeats the last, since all of a warp must shuffle together. */
    public static int item(TeamGrid grid) {
        return Math.min(place(grid), grid.items - 1);
    }

    public static boolean isSpare(TeamGrid grid) {
        return place(grid) >= grid.items;
    }

    private static int place(TeamGrid grid) {
        int block = grid.sliced ? Grid.block() % grid.blocksPerSlice() : Grid.block() / grid.slices;
        return block * (grid.threads / grid.team) + Grid.thread() / grid.team;
    }

    private int blocksPerSlice() {
        return Math.ceilDiv(items, threads / team);
    }
}
