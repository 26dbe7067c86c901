package io.gyre.tornado.variants;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Variant;
import io.gyre.kernels.dense.Dense;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * A group owns a 16 x 16 tile of the output, an element for each thread. It steps along the reduction axis, loading a
 * tile of each operand into local memory, from which every element is then read 16 times.
 */
public final class TiledDense implements Variant<Dense> {
    private static final int TILE = 16;

    @Override
    public String name() {
        return "tiled";
    }

    @Override
    public Class<Dense> operation() {
        return Dense.class;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of(Device.Feature.KERNEL_CONTEXT);
    }

    @Override
    public List<Task> tasks(Dense dense, Planner planner) {
        long tiles = (long) Math.ceilDiv(dense.m(), TILE) * Math.ceilDiv(dense.n(), TILE);
        return List.of(Task.groups(
                TiledDense.class,
                "multiply",
                tiles,
                TILE * TILE,
                dense.a(),
                dense.b(),
                dense.c(),
                dense.m(),
                dense.n(),
                dense.k(),
                dense.transposeA(),
                dense.transposeB()));
    }

    static void multiply(
            KernelContext context,
            float[] a,
            float[] b,
            float[] c,
            int m,
            int n,
            int k,
            boolean transposeA,
            boolean transposeB) {
        float[] left = context.allocateFloatLocalArray(TILE * TILE);
        float[] right = context.allocateFloatLocalArray(TILE * TILE);
        int thread = context.localIdx;
        int down = thread / TILE;
        int across = thread % TILE;
        int tilesAcross = (n + TILE - 1) / TILE;
        int row = context.groupIdx / tilesAcross * TILE + down;
        int column = context.groupIdx % tilesAcross * TILE + across;
        // Threads past the edge load the last row or column again, and store nothing.
        int lastRow = Math.min(row, m - 1);
        int lastColumn = Math.min(column, n - 1);
        double total = 0;
        for (int depth = 0; depth < k; depth += TILE) {
            int leftDepth = Math.min(depth + across, k - 1);
            int rightDepth = Math.min(depth + down, k - 1);
            left[thread] = a[transposeA ? leftDepth * m + lastRow : lastRow * k + leftDepth];
            right[thread] = b[transposeB ? lastColumn * k + rightDepth : rightDepth * n + lastColumn];
            context.localBarrier();
            int steps = Math.min(TILE, k - depth);
            float sum = 0f;
            for (int i = 0; i < steps; i++) {
                sum += left[down * TILE + i] * right[i * TILE + across];
            }
            total += sum;
            context.localBarrier();
        }
        if (Math.min(m - row, n - column) > 0) {
            c[row * n + column] = (float) total;
        }
    }
}
