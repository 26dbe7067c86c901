package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;

/** A warp shares out the edges of one target and head. */
public final class WarpNormalizers extends WarpVariant<Normalizers> {
    private static final int WARPS = 8;

    public WarpNormalizers() {
        super(Normalizers.class);
    }

    /** The rows of a batch are short, and the definition's one thread for each does better. */
    @Override
    public int preference(Normalizers normalizers, Planner planner) {
        return normalizers.attention().a().isConstant() ? 1 : 0;
    }

    @Override
    public List<Task> tasks(Normalizers normalizers, Planner planner) {
        Object[] arguments = Stream.concat(Stream.of(normalizers.arguments()), Stream.of(normalizers.items()))
                .toArray();
        return List.of(Task.warps(
                WarpNormalizers.class,
                "measure",
                Math.ceilDiv(normalizers.items(), WARPS),
                WARPS * Warp.SIZE,
                arguments));
    }

    static void measure(
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            int heads,
            int items) {
        int item = Grid.block() * WARPS + (Grid.thread() >> 5);
        if (item >= items) {
            return;
        }
        int lane = Grid.thread() & (Warp.SIZE - 1);
        float own = ofTargets[item];
        float top =
                Warp.max(Normalizers.top(offsets, sources, ofSources, own, item, lane, Warp.SIZE, heads), Warp.SIZE);
        float total = Warp.sum((float) Normalizers.total(
                offsets, sources, ofSources, own, top, item / heads, item % heads, lane, Warp.SIZE, heads));
        if (lane == 0) {
            Memory.store2(
                    normalizers,
                    2 * item,
                    top,
                    1 / (total + (float) Math.exp(Attention.score(ofSources[item] + own) - top)));
        }
    }
}
