package io.gyre.kernels.bits;

import io.gyre.ptx.Warp;

/**
 * The part of a product that one block of {@link PanelKernel} computes: {@code rowGroups} x {@code columnGroups} warp
 * tiles, each summed over the depth in {@code splits} parts. These pieces are dealt out to the block's warps.
 *
 * @param ahead the steps whose loads are in flight together
 */
record Panel(WarpTile tile, Sources sources, int rowGroups, int columnGroups, int splits, int warps, int ahead) {
    /** What a fused epilogue and scattered edges work on: a word's worth of rows, and as many columns as will fit. */
    static final int FUSED_ROWS = 32;

    static final int WIDEST = 256;

    private static final int SHARED_INTS = 11 * 1024;

    /** What a lane may spend on sums and operands. */
    private static final int REGISTERS = 160;

    /** Where the left operand's entries are. */
    record Sources(boolean dense, boolean indexed, boolean scattered, boolean looped, boolean hubs) {
        static final Sources DENSE = new Sources(true, false, false, false, false);
        static final Sources INDEXED = new Sources(false, true, false, false, false);

        boolean tiled() {
            return dense || indexed;
        }
    }

    /** A panel of whole rows, or as near to that as will fit. */
    static Panel ofRows(WarpTile tile, Sources sources, int processors) {
        int columnGroups = Math.min(tile.right().bands(), WIDEST / Layout.BAND);
        int warps = Math.ceilDiv(tile.left().lines(), FUSED_ROWS) <= 4 * processors ? 8 : 4;
        Panel panel = new Panel(tile, sources, FUSED_ROWS / Layout.BAND, columnGroups, 1, warps, 1);
        return panel.split(sources.tiled() ? Math.clamp(warps / panel.pieces(), 1, tile.steps()) : 1, warps);
    }

    /**
     * A panel for plain sums, of one warp tile. Larger tiles load less, but small products wait for latency and not for
     * bandwidth, so a tile grows only while each processor keeps about two blocks.
     */
    static Panel ofSums(WarpTile smallest, int processors) {
        Panel panel = single(smallest);
        long enough = processors * 19L / 10;
        for (Panel larger = single(smallest.doubled());
                larger.blocks() >= enough
                        && larger.rows() * larger.stride() <= SHARED_INTS
                        && larger.tile.sumRegisters() + larger.tile.operandRegisters() <= REGISTERS + 8;
                larger = single(larger.tile.doubled())) {
            panel = larger;
        }
        int steps = smallest.steps();
        boolean crowded =
                panel.blocks() >= enough && (steps <= 8 || panel.tile.rowBands() * panel.tile.columnBands() >= 8);
        panel = panel.split(Math.min(steps, crowded ? 2 : 4), 1);
        return panel.split(panel.splits, panel.splits);
    }

    private static Panel single(WarpTile tile) {
        return new Panel(tile, Sources.DENSE, 1, 1, 1, 1, 1);
    }

    /** This panel in as many of the wanted splits as fit into shared memory. */
    Panel split(int wanted, int newWarps) {
        int fitting = Math.clamp(SHARED_INTS / (rows() * stride()), 1, wanted);
        int room = Math.max(1, (REGISTERS - tile.sumRegisters()) / tile.operandRegisters());
        int steps = Math.ceilDiv(tile.steps(), fitting);
        return new Panel(tile, sources, rowGroups, columnGroups, fitting, newWarps, Math.min(Math.min(steps, room), 4));
    }

    int threads() {
        return warps * Warp.SIZE;
    }

    int pieces() {
        return rowGroups * columnGroups * splits;
    }

    int rounds() {
        return Math.ceilDiv(pieces(), warps);
    }

    int rows() {
        return rowGroups * tile.rowBands() * Layout.BAND;
    }

    int columns() {
        return columnGroups * tile.columnBands() * Layout.BAND;
    }

    /** The distance between rows in shared memory, which spreads the rows that a warp stores over all banks. */
    int stride() {
        return columns() + 8;
    }

    int sharedInts() {
        return splits * rows() * stride();
    }

    int allRows() {
        return tile.left().lines();
    }

    int allColumns() {
        return tile.right().lines();
    }

    int across() {
        return Math.ceilDiv(allColumns(), columns());
    }

    long blocks() {
        return (long) Math.ceilDiv(allRows(), rows()) * across();
    }
}
