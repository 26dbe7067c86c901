package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.TensorCore;
import io.gyre.ptx.Warp;

/**
 * The part of a product that one warp holds in registers, and the tensor-core instructions that add a step to it. Each
 * tile of either operand is loaded once, and meets every plane of the other.
 *
 * <p>The sums are indexed by band of rows, by half band of columns, by weight and by the lane's four elements. Zero points
 * need the sums of each row's and each column's codes. They are products with ones, in one more column and row.
 *
 * @param bytes whether the operands are {@link Bytes}, and not planes
 */
record WarpTile(Layout left, Layout right, boolean bytes, int rowBands, int columnBands) {
    Layout leftStored() {
        return bytes ? Bytes.layout(left) : left;
    }

    Layout rightStored() {
        return bytes ? Bytes.layout(right) : right;
    }

    int steps() {
        return leftStored().steps();
    }

    int leftPlanes() {
        return leftStored().bits();
    }

    int rightPlanes() {
        return rightStored().bits();
    }

    /** Twice as many rows or columns, whichever adds fewer loads. */
    WarpTile doubled() {
        boolean taller = rowBands * leftPlanes() < columnBands * rightPlanes() || columnBands >= right.bands();
        return new WarpTile(left, right, bytes, rowBands * (taller ? 2 : 1), columnBands * (taller ? 1 : 2));
    }

    /** Against a single plane, each of the other side's has its own sums. Otherwise there would be too many. */
    int weights() {
        return Math.min(leftPlanes(), rightPlanes()) == 1 ? leftPlanes() * rightPlanes() : 1;
    }

    int halves() {
        return 2 * columnBands;
    }

    /** The registers that one step's operands take. */
    int operandRegisters() {
        return 4 * (rowBands * leftPlanes() + columnBands * rightPlanes());
    }

    int sumRegisters() {
        return 4 * rowBands * halves() * weights();
    }

    static int[][][][] newSums(WarpTile tile) {
        return new int[tile.rowBands + 1][tile.halves() + 1][tile.weights()][4];
    }

    /** Loads this lane's part of each plane of a tile, which stays zero if it is not wanted. */
    @SuppressWarnings("ShortCircuitBoolean") // A branch would keep the loads from overlapping.
    static void load(int[][] planes, int[] words, int tile, Layout layout, boolean wanted) {
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int own = layout.lanes() == 4 ? lane : (lane >> 2) * layout.lanes() + (lane & 3);
        int stored = layout.lanes() == 4 ? 1 : layout.lanes() - (lane & 3);
        for (int plane = 0; plane < planes.length; plane++) {
            int index = (tile * planes.length + plane) * layout.tileWords() + 4 * own;
            Memory.load4(planes[plane], words, index, wanted & stored > 0);
        }
    }

    /** Adds one step, given the planes of each band of the two operands. */
    static void add(int[][][][] sums, int[][][] left, int[][][] right, WarpTile tile) {
        for (int band = 0; tile.right.coding().zero() != 0 && band < tile.rowBands; band++) {
            multiply(sums[band][tile.halves()], left[band], ones(2, tile), tile);
        }
        for (int half = 0; half < tile.halves(); half++) {
            int[][] columns = new int[tile.rightPlanes()][];
            for (int plane = 0; plane < tile.rightPlanes(); plane++) {
                int[] words = right[half / 2][plane];
                columns[plane] = new int[] {words[half % 2 * 2], words[half % 2 * 2 + 1]};
            }
            for (int band = 0; band < tile.rowBands; band++) {
                multiply(sums[band][half], left[band], columns, tile);
            }
            if (tile.left.coding().zero() != 0) {
                multiply(sums[tile.rowBands][half], ones(4, tile), columns, tile);
            }
        }
    }

    private static void multiply(int[][] sums, int[][] left, int[][] right, WarpTile tile) {
        if (tile.bytes) {
            TensorCore.imma(sums[0], left[0], right[0]);
            return;
        }
        for (int weight = 0; weight < left.length + right.length - 1; weight++) {
            int[] part = weight < sums.length ? sums[weight] : new int[4];
            for (int p = Math.max(0, weight - right.length + 1); p < Math.min(left.length, weight + 1); p++) {
                TensorCore.bmma(part, left[p], right[weight - p]);
            }
            for (int i = 0; weight >= sums.length && i < 4; i++) {
                sums[0][i] += part[i] << weight;
            }
        }
    }

    private static int[][] ones(int registers, WarpTile tile) {
        int[][] ones = new int[1][registers];
        for (int i = 0; i < registers; i++) {
            ones[0][i] = tile.bytes ? Bytes.ONES : -1;
        }
        return ones;
    }

    /**
     * One of this lane's sums over the integers, at the place that {@link TensorCore} gives.
     *
     * @param depth the product's, in one of the warps that share it, and 0 in the others
     */
    static int value(int[][][][] sums, int band, int half, int element, int depth, WarpTile tile) {
        Coding left = tile.left.coding();
        Coding right = tile.right.coding();
        return BitGemm.ofIntegers(
                weighted(sums[band][half], element),
                weighted(sums[band][tile.halves()], element & 2),
                weighted(sums[tile.rowBands][half], element & 1),
                depth,
                left.stride(),
                left.zero(),
                right.stride(),
                right.zero());
    }

    private static int weighted(int[][] sums, int element) {
        int total = 0;
        for (int weight = 0; weight < sums.length; weight++) {
            total += sums[weight][element] << weight;
        }
        return total;
    }

    /** Stores one band of rows in shared memory, from {@code start} on and {@code stride} apart. */
    static void store(int[][][][] sums, int band, int[] shared, int start, int stride, int depth, WarpTile tile) {
        int lane = Grid.thread() & (Warp.SIZE - 1);
        for (int lower = 0; lower < 2; lower++) {
            for (int half = 0; half < tile.halves(); half++) {
                Memory.store2(
                        shared,
                        start + ((lane >> 2) + 8 * lower) * stride + 2 * (lane & 3) + 8 * half,
                        value(sums, band, half, 2 * lower, depth, tile),
                        value(sums, band, half, 2 * lower + 1, depth, tile));
            }
        }
    }

    /** Stores four sums at a place in the product, as far as they lie within it. */
    static void storeQuad(int[] matrix, int row, int column, int[] quad, WarpTile tile) {
        int columns = tile.right.lines();
        int columnsLeft = row < tile.left.lines() ? columns - column : 0;
        if (columns % 4 == 0 && columnsLeft > 0) {
            Memory.store4(matrix, row * columns + column, quad);
        }
        for (int i = 0; columns % 4 != 0 && i < 4; i++) {
            if (i < columnsLeft) {
                matrix[row * columns + column + i] = quad[i];
            }
        }
    }
}
