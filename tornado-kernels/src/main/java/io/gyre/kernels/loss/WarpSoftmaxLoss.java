package io.gyre.kernels.loss;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/** A warp holds a row in registers, so that its reads and writes are dense. */
public final class WarpSoftmaxLoss extends WarpVariant<SoftmaxLoss> {
    private static final int WARPS = 8;

    public WarpSoftmaxLoss() {
        super(SoftmaxLoss.class);
    }

    @Override
    public boolean supports(SoftmaxLoss loss, Planner planner) {
        return loss.columns() >= 16 && loss.columns() <= 1024;
    }

    @Override
    public List<Task> tasks(SoftmaxLoss loss, Planner planner) {
        return List.of(Task.warps(
                WarpSoftmaxLoss.class,
                "apply",
                Math.ceilDiv(loss.rows(), WARPS),
                WARPS * Warp.SIZE,
                loss.logits(),
                loss.targets(),
                loss.classWeights(),
                loss.losses(),
                loss.gradient(),
                loss.rows(),
                loss.columns(),
                loss.weight(),
                loss.classWeights().isPresent()));
    }

    static void apply(
            float[] logits,
            int[] targets,
            float[] classWeights,
            float[] losses,
            float[] gradient,
            int rows,
            int columns,
            float weight,
            boolean byClass) {
        int row = Grid.block() * WARPS + (Grid.thread() >> 5);
        if (row >= rows) {
            return;
        }
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int target = targets[row];
        float[] own = new float[(columns - 1) / Warp.SIZE + 1];
        float top = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < own.length; i++) {
            own[i] = logits[row * columns + Math.min(lane + i * Warp.SIZE, columns - 1)];
            top = Math.max(top, own[i]);
        }
        top = Warp.max(top, Warp.SIZE);
        float others = 0f;
        for (int i = 0; i < own.length; i++) {
            own[i] = (float) Math.exp(own[i] - top);
            others += lane + i * Warp.SIZE == target || lane + i * Warp.SIZE >= columns ? 0f : own[i];
        }
        others = Warp.sum(others);
        float behind = top - logits[row * columns + Math.max(target, 0)];
        float total = others + (float) Math.exp(-behind);
        float factor = byClass ? weight * classWeights[Math.max(target, 0)] : weight;
        float scale = factor / total;
        for (int i = 0; i < own.length; i++) {
            int column = lane + i * Warp.SIZE;
            Memory.storeIf(
                    gradient,
                    row * columns + column,
                    target < 0 ? 0f : scale * (column == target ? -others : own[i]),
                    column < columns);
        }
        Memory.storeIf(losses, row, target < 0 ? 0f : factor * ((float) Math.log(total) + behind), lane == 0);
    }
}
