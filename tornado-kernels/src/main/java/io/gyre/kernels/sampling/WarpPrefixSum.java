package io.gyre.kernels.sampling;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * A block scans one tile, after adding up all that comes before it: the counts themselves if they are few, and otherwise
 * the totals of the tiles, from a first launch.
 */
public final class WarpPrefixSum extends WarpVariant<PrefixSum> {
    private static final int THREADS = 512;
    private static final int WARPS = THREADS / Warp.SIZE;
    private static final int RUN = 4;
    private static final int TILE = THREADS * RUN;
    private static final int MOST_TILES_AT_ONCE = 2;

    public WarpPrefixSum() {
        super(PrefixSum.class);
    }

    @Override
    public List<Task> tasks(PrefixSum sum, Planner planner) {
        int tiles = sum.length() / TILE + 1;
        boolean atOnce = tiles <= MOST_TILES_AT_ONCE;
        Buffer totals = atOnce ? sum.counts() : Buffer.scratch(Element.INT, tiles);
        Task scan = Task.warps(
                WarpPrefixSum.class,
                "scan",
                tiles,
                THREADS,
                sum.counts(),
                totals,
                sum.offsets(),
                sum.overflow(),
                sum.length(),
                sum.limit(),
                atOnce ? TILE : 1);
        return atOnce
                ? List.of(scan)
                : List.of(
                        Task.warps(WarpPrefixSum.class, "total", tiles, THREADS, sum.counts(), totals, sum.length()),
                        scan);
    }

    static void total(int[] counts, int[] totals, int length) {
        int own = 0;
        for (int i = 0; i < RUN; i++) {
            int at = Grid.block() * TILE + i * THREADS + Grid.thread();
            own += Memory.loadOrZero(counts, at, at < length);
        }
        int total = sumOfWarps(Warp.sum(own), WARPS);
        if (Grid.thread() == 0) {
            totals[Grid.block()] = total;
        }
    }

    static void scan(
            int[] counts, int[] totals, int[] offsets, int[] overflow, int length, int limit, int totalsPerTile) {
        int earlier = 0;
        for (int i = Grid.thread(); i < Grid.block() * totalsPerTile; i += THREADS) {
            earlier += totals[i];
        }
        int first = Grid.block() * TILE + Grid.thread() * RUN;
        int[] run = new int[RUN];
        int own = 0;
        for (int i = 0; i < RUN; i++) {
            run[i] = Memory.loadOrZero(counts, first + i, first + i < length);
            own += run[i];
        }
        int total = sumOfWarps(Warp.sum(earlier), WARPS)
                + sumOfWarps(Warp.sum(own), Grid.thread() >> 5)
                + Warp.runningSum(own)
                - own;
        for (int i = 0; i < RUN; i++) {
            if (first + i <= length) {
                offsets[first + i] = PrefixSum.clamp(total, limit);
            }
            if (first + i == length && PrefixSum.clamp(total, limit) != total) {
                overflow[0] = 1;
            }
            total += run[i];
        }
    }

    /** The sum of the values of the block's first warps. */
    private static int sumOfWarps(int value, int warps) {
        int[] values = Grid.sharedInts(WARPS);
        int lane = Grid.thread() & (Warp.SIZE - 1);
        if (lane == 0) {
            values[Grid.thread() >> 5] = value;
        }
        Grid.barrier();
        return Warp.sum(Memory.loadOrZero(values, lane, lane < warps));
    }
}
