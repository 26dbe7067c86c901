package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Compare;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;

/**
 * A warp holds a row in registers, a run of columns to each lane, and bisects for the {@link Pivot}. What it keeps goes
 * through shared memory, so that the stores are dense.
 */
public final class WarpTopK extends WarpVariant<TopK> {
    private static final int WARPS = 4;
    private static final int WIDEST = 1024;

    public WarpTopK() {
        super(TopK.class);
    }

    @Override
    public boolean supports(TopK top, Planner planner) {
        return top.pattern().width() <= WIDEST;
    }

    @Override
    public List<Task> tasks(TopK top, Planner planner) {
        int rows = top.pattern().rows();
        Object[] arguments =
                Stream.concat(Stream.of(top.arguments()), Stream.of(rows)).toArray();
        return List.of(Task.warps(WarpTopK.class, "select", Math.ceilDiv(rows, WARPS), WARPS * Warp.SIZE, arguments));
    }

    static void select(
            float[] x,
            float[] addend,
            float[] bias,
            float[] values,
            int[] columns,
            int width,
            int k,
            boolean adds,
            boolean biased,
            int rows) {
        float[] keptValues = Grid.sharedFloats(WARPS * k);
        int[] keptColumns = Grid.sharedInts(WARPS * k);
        int row = Grid.block() * WARPS + (Grid.thread() >> 5);
        if (row >= rows) {
            return;
        }
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int length = (width - 1) / Warp.SIZE + 1;
        int first = lane * length;
        float[][] inputs = new float[3][length];
        Runs.load(inputs[0], x, row * width + first, width - first, width);
        if (adds) {
            Runs.load(inputs[1], addend, row * width + first, width - first, width);
        }
        if (biased) {
            Runs.load(inputs[2], bias, first, width - first, width);
        }
        float[] own = new float[length];
        float[] ranks = new float[length];
        float least = Float.MAX_VALUE;
        float most = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < length; i++) {
            own[i] = adds ? inputs[0][i] + inputs[1][i] : inputs[0][i];
            own[i] = biased ? own[i] + inputs[2][i] : own[i];
            least = Math.min(least, TopK.rank(own[i]));
            most = Math.max(most, TopK.rank(own[i]));
            // A NaN reaches no pivot.
            ranks[i] = width % Warp.SIZE == 0 || first + i < width ? TopK.rank(own[i]) : Float.NaN;
        }
        int kept = keep(ranks, Pivot.value(~Warp.max(~Pivot.key(least))), Pivot.value(Warp.max(Pivot.key(most))), k);
        int start = (Grid.thread() >> 5) * k;
        int slot = start + Warp.runningSum(Integer.bitCount(kept)) - Integer.bitCount(kept);
        for (int i = 0; i < length; i++) {
            if ((kept & (1 << i)) != 0) {
                keptValues[slot] = own[i];
                keptColumns[slot++] = first + i;
            }
        }
        Warp.barrier();
        for (int done = 0; done < k; done += Warp.SIZE) {
            int at = done + lane;
            int word = Memory.loadOrZero(keptColumns, start + at, at < k) << Pattern.shift(lane, width);
            for (int distance = 1; distance < Pattern.perWord(width); distance *= 2) {
                word |= Warp.shuffle(word, lane ^ distance);
            }
            if (at < k) {
                values[row * k + at] = keptValues[start + at];
                if (Pattern.shift(lane, width) == 0) {
                    columns[row * Pattern.rowWords(width, k) + at / Pattern.perWord(width)] = word;
                }
            }
        }
    }

    /** A mask of the lane's ranks that are among the warp's k largest. Most rows end at a bar that exactly k reach. */
    private static int keep(float[] ranks, float least, float most, int k) {
        float low = least;
        float high = most;
        float middle = 0f;
        int reached = 0;
        // Starting from a value that is not known yet keeps the loop from being unrolled.
        for (int round = Grid.block() >> 31; reached != k; round++) {
            if (round == Pivot.ROUNDS_BY_VALUE) {
                return keepWithTies(ranks, Pivot.key(low), Pivot.key(high), k);
            }
            middle = Math.fma(0.5f, low, 0.5f * high);
            reached = reaching(ranks, middle);
            low = reached >= k ? middle : low;
            high = reached >= k ? high : middle;
        }
        return mask(ranks, middle);
    }

    private static int keepWithTies(float[] ranks, int least, int most, int k) {
        int low = least;
        int high = most;
        while (low < high) {
            int middle = Pivot.between(low, high, Pivot.ROUNDS_BY_VALUE);
            boolean enough = reaching(ranks, Pivot.value(middle)) >= k;
            low = enough ? middle : low;
            high = enough ? high : middle - 1;
        }
        int kept = 0;
        for (int i = 0; i < ranks.length; i++) {
            kept |= ranks[i] > Pivot.value(low) ? 1 << i : 0;
        }
        int ties = mask(ranks, Pivot.value(low)) & ~kept;
        int room =
                k - Warp.sum(Integer.bitCount(kept)) - Warp.runningSum(Integer.bitCount(ties)) + Integer.bitCount(ties);
        for (; ties != 0 && room > 0; room--) {
            kept |= ties & -ties;
            ties &= ties - 1;
        }
        return kept;
    }

    /** From 2^23 on, a float's low bits are the whole number that was added to it. */
    private static int reaching(float[] ranks, float bar) {
        float count = 1 << 23;
        for (float rank : ranks) {
            count += Compare.reaches(rank, bar);
        }
        return Warp.sum(Float.floatToRawIntBits(count)) & 0xFFFF;
    }

    private static int mask(float[] ranks, float bar) {
        int mask = 0;
        for (int i = 0; i < ranks.length; i++) {
            mask |= ranks[i] >= bar ? 1 << i : 0;
        }
        return mask;
    }
}
