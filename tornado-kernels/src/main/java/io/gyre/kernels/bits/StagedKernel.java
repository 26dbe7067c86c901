package io.gyre.kernels.bits;

import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.Optional;

/**
 * The sums of a large product, which the L2 cache's bandwidth limits. A block copies each step of its tiles into a ring
 * of shared-memory stages, several steps ahead, and all its warps read them from there.
 */
final class StagedKernel {
    private static final int SHARED_INTS = 12 * 1024;
    private static final int TILE_WORDS = 128;
    private static final int STAGES = 4;

    /** What a lane may spend on sums and on the operands of two steps. */
    private static final int REGISTERS = 208;

    /** A block has {@code down} x {@code across} warps. */
    record Shape(WarpTile tile, int down, int across) {
        int threads() {
            return down * across * Warp.SIZE;
        }

        int rowBands() {
            return down * tile.rowBands();
        }

        int columnBands() {
            return across * tile.columnBands();
        }

        int leftWords() {
            return rowBands() * tile.leftPlanes() * TILE_WORDS;
        }

        int stageWords() {
            return leftWords() + columnBands() * tile.rightPlanes() * TILE_WORDS;
        }

        int blocksAcross() {
            return Math.ceilDiv(tile.right().bands(), columnBands());
        }

        long blocks() {
            return (long) Math.ceilDiv(tile.left().bands(), rowBands()) * blocksAcross();
        }

        boolean fits() {
            return STAGES * stageWords() <= SHARED_INTS
                    && tile.sumRegisters() + 2 * tile.operandRegisters() <= REGISTERS;
        }
    }

    private StagedKernel() {}

    /** The shape for a product that is large enough to gain from this kernel. */
    static Optional<Shape> shapeFor(WarpTile smallest, int processors) {
        WarpTile tile = smallest;
        while (new Shape(tile.doubled(), 2, 2).fits()) {
            tile = tile.doubled();
        }
        Shape shape = new Shape(tile, 2, 2);
        return tile.steps() >= STAGES
                        && shape.fits()
                        && shape.blocks() >= processors * 19L / 10
                        && shape.columnBands() <= tile.right().bands()
                ? Optional.of(shape)
                : Optional.empty();
    }

    static Task task(Shape shape, Buffer left, Buffer right, Buffer sums) {
        return Task.warps(StagedKernel.class, "multiply", shape.blocks(), shape.threads(), left, right, sums, shape);
    }

    @Occupancy(blocks = 1)
    static void multiply(int[] left, int[] right, int[] matrix, Shape shape) {
        WarpTile tile = shape.tile;
        int rowBand = Grid.block() / shape.blocksAcross() * shape.rowBands();
        int columnBand = Grid.block() % shape.blocksAcross() * shape.columnBands();
        int ownRow = (Grid.thread() >> 5) / shape.across * tile.rowBands();
        int ownColumn = (Grid.thread() >> 5) % shape.across * tile.columnBands();
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int ownLeft = ownRow * tile.leftPlanes() * TILE_WORDS + 4 * lane;
        int ownRight = shape.leftWords() + ownColumn * tile.rightPlanes() * TILE_WORDS + 4 * lane;
        int[] leftFrom = sources(rowBand, shape.rowBands(), tile.leftStored(), shape);
        int[] rightFrom = sources(columnBand, shape.columnBands(), tile.rightStored(), shape);
        int[] ring = Grid.sharedInts(STAGES * shape.stageWords());
        for (int step = 0; step < STAGES; step++) {
            copyStep(ring, step, left, leftFrom, right, rightFrom, step, shape);
        }
        Memory.awaitCopies(STAGES - 1);
        Grid.barrier();
        int[][][][] a = new int[2][tile.rowBands()][tile.leftPlanes()][4];
        int[][][][] b = new int[2][tile.columnBands()][tile.rightPlanes()][4];
        read(a[0], ring, ownLeft);
        read(b[0], ring, ownRight);
        int[][][][] sums = WarpTile.newSums(tile);
        for (int done = 0; done < tile.steps(); done += STAGES) {
            for (int stage = 0; stage < STAGES; stage++) {
                // Past this barrier every warp holds this step in registers, and the next has arrived.
                Memory.awaitCopies(STAGES - 2);
                Grid.barrier();
                int next = (stage + 1) % STAGES;
                read(a[next % 2], ring, next * shape.stageWords() + ownLeft);
                read(b[next % 2], ring, next * shape.stageWords() + ownRight);
                copyStep(ring, stage, left, leftFrom, right, rightFrom, done + stage + STAGES, shape);
                WarpTile.add(sums, a[stage % 2], b[stage % 2], tile);
            }
        }
        Memory.awaitCopies(0);
        store(sums, ring, matrix, (rowBand + ownRow) * Layout.BAND, (columnBand + ownColumn) * Layout.BAND, tile);
    }

    /** The sums pass through the ring, a band at a time, so that a warp writes whole cache lines. */
    private static void store(
            int[][][][] sums, int[] ring, int[] matrix, int firstRow, int firstColumn, WarpTile tile) {
        int columns = tile.columnBands() * Layout.BAND;
        int stride = columns + 8;
        int start = (Grid.thread() >> 5) * Layout.BAND * stride;
        for (int band = 0; band < tile.rowBands(); band++) {
            Grid.barrier();
            WarpTile.store(sums, band, ring, start, stride, tile.left().depth(), tile);
            Grid.barrier();
            for (int done = 0; done < Layout.BAND * columns; done += 4 * Warp.SIZE) {
                int at = done + 4 * (Grid.thread() & (Warp.SIZE - 1));
                int[] quad = new int[4];
                Memory.load4(quad, ring, start + at / columns * stride + at % columns, true);
                WarpTile.storeQuad(
                        matrix, firstRow + band * Layout.BAND + at / columns, firstColumn + at % columns, quad, tile);
            }
        }
    }

    /** Where the pieces of the first step are that this thread copies. A band past the last is read as the last. */
    private static int[] sources(int firstBand, int bands, Layout layout, Shape shape) {
        int[] from = new int[(bands * layout.bits() * Warp.SIZE - 1) / shape.threads() + 1];
        for (int i = 0; i < from.length; i++) {
            int tile = (i * shape.threads() + Grid.thread()) >> 5;
            int band = Math.min(firstBand + tile / layout.bits(), layout.bands() - 1);
            from[i] = (band * layout.steps() * layout.bits() + tile % layout.bits()) * TILE_WORDS
                    + 4 * (Grid.thread() & (Warp.SIZE - 1));
        }
        return from;
    }

    /** A step past the last is zeros, so that the loop needs no branch. */
    private static void copyStep(
            int[] ring, int stage, int[] left, int[] leftFrom, int[] right, int[] rightFrom, int step, Shape shape) {
        WarpTile tile = shape.tile;
        int start = stage * shape.stageWords();
        copyPieces(ring, start, shape.leftWords(), left, leftFrom, step, tile.leftPlanes(), shape);
        copyPieces(
                ring,
                start + shape.leftWords(),
                shape.stageWords() - shape.leftWords(),
                right,
                rightFrom,
                step,
                tile.rightPlanes(),
                shape);
        Memory.commitCopies();
    }

    private static void copyPieces(
            int[] ring, int start, int length, int[] words, int[] from, int step, int planes, Shape shape) {
        for (int i = 0; i < from.length; i++) {
            int at = 4 * (i * shape.threads() + Grid.thread());
            if (4 * (i + 1) * shape.threads() <= length || at < length) {
                Memory.copy4Async(
                        ring, start + at, words, from[i] + step * planes * TILE_WORDS, step >= shape.tile.steps());
            }
        }
    }

    private static void read(int[][][] tiles, int[] ring, int start) {
        for (int band = 0; band < tiles.length; band++) {
            for (int plane = 0; plane < tiles[band].length; plane++) {
                Memory.load4(tiles[band][plane], ring, start + (band * tiles[band].length + plane) * TILE_WORDS, true);
            }
        }
    }
}
