package io.gyre.kernels.dense;

import io.gyre.kernels.Precision;
import io.gyre.kernels.Stored;
import io.gyre.ptx.Warp;

/**
 * How {@link TensorCoreDense} cuts up a product.
 *
 * @param partDepth how much of the reduction axis one block covers
 * @param compensated whether each product is three TF32 products, which together are as exact as fp32
 */
record Tiling(Side left, Side right, int depth, int partDepth, boolean compensated) {
    /** How much of the reduction axis one stage of the pipeline holds. */
    static final int STEP = 16;

    /** The most static shared memory that a block may have, in floats. */
    private static final int SHARED_FLOATS = 12 * 1024;

    /**
     * One operand, seen as lines along the reduction axis: the rows of a, or the columns of b.
     *
     * @param tile the lines that a block takes
     * @param warps among how many warps they are shared out
     * @param depthMajor whether a line is contiguous in memory
     * @param half whether it lies in 16 bits, as it then does in shared memory too
     */
    record Side(int lines, int depth, int tile, int warps, boolean depthMajor, boolean half) {
        /** The elements in a word. */
        int density() {
            return half ? 2 : 1;
        }

        int tiles() {
            return Math.ceilDiv(lines, tile);
        }

        int linesPerWarp() {
            return tile / warps;
        }

        /** The words in a row of the operand as it is stored. */
        int stride() {
            return (depthMajor ? depth : lines) / density();
        }

        /** The widest copy that is aligned in every row. */
        int copyWidth() {
            return Math.min(4, Integer.lowestOneBit(stride()));
        }

        int rowLength() {
            return (depthMajor ? STEP : tile) / density();
        }

        /** Shared rows are padded so that the 32 reads of a fragment fall in 32 banks. */
        int sharedStride() {
            return rowLength() + (depthMajor || half ? 4 : 8);
        }

        int sharedSize() {
            return sharedStride() * (depthMajor ? tile : STEP);
        }
    }

    static Tiling of(Dense dense, Stored a, Stored b, Precision precision, int multiprocessors) {
        int m = dense.m();
        int k = dense.k();
        boolean compensated = precision == Precision.FP32;
        int columns = Math.clamp(Integer.highestOneBit(dense.n() - 1) * 2L, 16, 128);
        long columnTiles = Math.ceilDiv(dense.n(), columns);
        boolean plentiful =
                m > 64 && Math.ceilDiv(m, 128) * columnTiles * Math.ceilDiv(k, 1024) >= 2L * multiprocessors;
        int rows = plentiful ? 128 : 64;
        int columnWarps = Math.max(1, columns / 32);
        int rowWarps = columnWarps == 4 || (columnWarps == 2 && !plentiful) ? 2 : 4;

        long wantedParts = Math.max(1, 4L * multiprocessors / (Math.ceilDiv(m, rows) * columnTiles));
        // The upper limit bounds the rounding error of a block's sums.
        int partDepth = Math.clamp(Math.ceilDiv(k, wantedParts * STEP) * STEP, 128, compensated ? 2048 : 16384);
        return new Tiling(
                new Side(m, k, rows, rowWarps, !dense.transposeA(), a.isHalf()),
                new Side(dense.n(), k, columns, columnWarps, dense.transposeB(), b.isHalf()),
                k,
                partDepth,
                compensated);
    }

    int threads() {
        return left.warps * right.warps * Warp.SIZE;
    }

    int parts() {
        return Math.ceilDiv(depth, partDepth);
    }

    int stages() {
        return Math.min(4, SHARED_FLOATS / (left.sharedSize() + right.sharedSize()));
    }
}
