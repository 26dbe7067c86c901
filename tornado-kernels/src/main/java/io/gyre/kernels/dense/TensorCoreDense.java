package io.gyre.kernels.dense;

import static io.gyre.kernels.dense.Tiling.STEP;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Stored;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.dense.Tiling.Side;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.TensorCore;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * A block owns one tile of the output and one part of the reduction axis. It copies both operands through a ring of
 * stages in shared memory, so that later stages arrive while its warps multiply the oldest. Each warp keeps its share
 * of the tile in registers, as 16 x 8 fragments.
 */
public final class TensorCoreDense extends WarpVariant<Dense> {
    private static final int NARROW = 16;

    public TensorCoreDense() {
        super(Dense.class, "tensor-core");
    }

    /** Even at fp32 a tensor core rounds towards zero. A narrow product is little work for the definition, which does not. */
    @Override
    public int preference(Dense dense, Planner planner) {
        return planner.precision() == Precision.FP32 && Math.max(dense.n(), dense.k()) <= NARROW ? 0 : 1;
    }

    @Override
    public List<Buffer> halves(Dense dense) {
        return dense.halves();
    }

    @Override
    public List<Task> tasks(Dense dense, Planner planner) {
        Stored a = planner.storage().of(dense.a(), dense.columnsOfA());
        Stored b = planner.storage().of(dense.b(), dense.columnsOfB());
        Tiling tiling =
                Tiling.of(dense, a, b, planner.precision(), planner.device().processors());
        long blocks = (long) tiling.left().tiles() * tiling.right().tiles() * tiling.parts();
        return DepthSplit.tasks(
                dense,
                tiling.parts(),
                planner,
                c -> Task.warps(
                        TensorCoreDense.class,
                        "multiply",
                        blocks,
                        tiling.threads(),
                        a.words(),
                        a.unit(),
                        b.words(),
                        b.unit(),
                        c,
                        tiling));
    }

    static void multiply(float[] a, float[] aUnit, float[] b, float[] bUnit, float[] c, Tiling tiling) {
        Side left = tiling.left();
        Side right = tiling.right();
        int firstColumn = Grid.block() % right.tiles() * right.tile();
        int firstRow = Grid.block() / right.tiles() % left.tiles() * left.tile();
        int part = Grid.block() / right.tiles() / left.tiles();
        int from = part * tiling.partDepth();
        int to = from + Math.min(tiling.depth() - from, tiling.partDepth());
        int warp = Grid.thread() / Warp.SIZE;
        int warpRow = warp / right.warps() * left.linesPerWarp();
        int warpColumn = warp % right.warps() * right.linesPerWarp();

        int stages = tiling.stages();
        float[] sharedA = Grid.sharedFloats(stages * left.sharedSize());
        float[] sharedB = Grid.sharedFloats(stages * right.sharedSize());
        for (int stage = 0; stage < stages - 1; stage++) {
            fetch(sharedA, stage, a, firstRow, from + stage * STEP, to, left, tiling.threads());
            fetch(sharedB, stage, b, firstColumn, from + stage * STEP, to, right, tiling.threads());
            Memory.commitCopies();
        }
        float[][][] sums = new float[left.linesPerWarp() / 16][right.linesPerWarp() / 8][4];
        int oldest = 0;
        int free = stages - 1;
        for (int depth = from; depth < to; depth += STEP) {
            Memory.awaitCopies(stages - 2);
            Grid.barrier();
            fetch(sharedA, free, a, firstRow, depth + (stages - 1) * STEP, to, left, tiling.threads());
            fetch(sharedB, free, b, firstColumn, depth + (stages - 1) * STEP, to, right, tiling.threads());
            Memory.commitCopies();
            for (int word = 0; word < STEP; word += 8) {
                accumulate(sums, sharedA, sharedB, oldest, warpRow, warpColumn, word, tiling);
            }
            free = oldest;
            oldest = oldest == stages - 1 ? 0 : oldest + 1;
        }
        Memory.awaitCopies(0);
        applyUnit(sums, aUnit, left);
        applyUnit(sums, bUnit, right);
        store(c, part, firstRow + warpRow, firstColumn + warpColumn, sums, left.lines(), right.lines());
    }

    /** Starts to copy one stage of one operand. What lies outside the matrix or this part becomes zeros. */
    private static void fetch(
            float[] shared,
            int stage,
            float[] matrix,
            int firstLine,
            int firstDepth,
            int endDepth,
            Side side,
            int threads) {
        int copiesPerRow = side.rowLength() / side.copyWidth();
        int copies = side.tile() * STEP / side.density() / side.copyWidth();
        int along = (Grid.thread() & (copiesPerRow - 1)) * side.copyWidth();
        for (int done = 0; done < copies; done += threads) {
            if (copies < threads && Grid.thread() >= copies) {
                return;
            }
            int row = Grid.thread() / copiesPerRow + done / copiesPerRow;
            int line = firstLine + (side.depthMajor() ? row : along * side.density());
            int depth = firstDepth + (side.depthMajor() ? along * side.density() : row);
            Memory.copyAsync(
                    shared,
                    stage * side.sharedSize() + row * side.sharedStride() + along,
                    matrix,
                    (side.depthMajor() ? line : depth) * side.stride()
                            + ((side.depthMajor() ? depth : line) >> (side.density() - 1)),
                    side.copyWidth(),
                    Math.min(side.lines() - line, endDepth - depth) > 0);
        }
    }

    private static void accumulate(
            float[][][] sums,
            float[] sharedA,
            float[] sharedB,
            int stage,
            int warpRow,
            int warpColumn,
            int word,
            Tiling tiling) {
        int group = (Grid.thread() & (Warp.SIZE - 1)) >> 2;
        int depth = word + (Grid.thread() & 3);
        int[][][] right = new int[sums[0].length][2][2];
        for (int j = 0; j < right.length; j++) {
            for (int r = 0; r < 2; r++) {
                read(right[j], r, sharedB, stage, warpColumn + group + 8 * j, depth + 4 * r, tiling.right());
            }
        }
        for (int i = 0; i < sums.length; i++) {
            int[][] left = new int[2][4];
            for (int r = 0; r < 4; r++) {
                read(
                        left,
                        r,
                        sharedA,
                        stage,
                        warpRow + group + 16 * i + 8 * (r % 2),
                        depth + 4 * (r / 2),
                        tiling.left());
            }
            for (int j = 0; j < right.length; j++) {
                if (tiling.compensated()) {
                    addExactly(sums[i][j], left, right[j]);
                } else {
                    TensorCore.mma(sums[i][j], left[0], right[j][0]);
                }
            }
        }
    }

    /** Fills one register of two fragments: a value as TF32, which a 16-bit one is already, and what that rounding lost. */
    private static void read(
            int[][] fragments, int register, float[] shared, int stage, int line, int depth, Side side) {
        int start = stage * side.sharedSize() + (side.depthMajor() ? line : depth) * side.sharedStride();
        float value = Stored.element(shared, start, side.depthMajor() ? depth : line, side.half());
        int high = side.half() ? Float.floatToRawIntBits(value) : TensorCore.toTf32(value);
        fragments[0][register] = high;
        fragments[1][register] = Float.floatToRawIntBits(value - Float.intBitsToFloat(high));
    }

    /** The tensor core's accumulator truncates, which would bias a long sum, so the running sum stays outside it. */
    private static void addExactly(float[] sums, int[][] left, int[][] right) {
        float[] product = new float[4];
        TensorCore.mma(product, left[1], right[0]);
        TensorCore.mma(product, left[0], right[1]);
        TensorCore.mma(product, left[0], right[0]);
        for (int r = 0; r < 4; r++) {
            sums[r] += product[r];
        }
    }

    private static void applyUnit(float[][][] sums, float[] unit, Side side) {
        for (int i = 0; side.half() && i < sums.length; i++) {
            for (float[] fragment : sums[i]) {
                for (int r = 0; r < 4; r++) {
                    fragment[r] *= unit[0];
                }
            }
        }
    }

    private static void store(float[] c, int part, int firstRow, int firstColumn, float[][][] sums, int m, int n) {
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int laneColumn = firstColumn + 2 * (lane & 3);
        for (int half = 0; half < 2 * sums.length; half++) {
            int row = firstRow + (lane >> 2) + 8 * half;
            for (int j = 0; j < sums[0].length; j++) {
                float[] fragment = sums[half / 2][j];
                int column = laneColumn + 8 * j;
                if (row < m) {
                    storePair(
                            c,
                            (part * m + row) * n + column,
                            fragment[half % 2 * 2],
                            fragment[half % 2 * 2 + 1],
                            n - column,
                            n);
                }
            }
        }
    }

    private static void storePair(float[] c, int at, float first, float second, int room, int n) {
        if (n % 2 == 0) {
            if (room > 0) {
                Memory.store2(c, at, first, second);
            }
            return;
        }
        if (room > 0) {
            c[at] = first;
        }
        if (room > 1) {
            c[at + 1] = second;
        }
    }
}
