package io.gyre.kernels.bits;

import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Kernel;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The product for all but the largest shapes. A block sums one {@link Panel} in shared memory: its warps multiply tiles
 * that they load straight into registers, then add any scattered edges, and then run the epilogue together. Tiles that
 * an index leaves out cost neither a load of the other operand nor an instruction.
 */
final class PanelKernel {
    /** How a launch uses its buffers. Of those that are not listed, a block reads only its own rows. */
    record Use(Finish finish, Buffer left, List<Buffer> readAnywhere, List<Buffer> written) {}

    private PanelKernel() {}

    /** Nothing, if it is another kernel. The positions are those of {@link #multiply}'s parameters. */
    static Optional<Use> useOf(Kernel kernel) {
        if (!(kernel.arguments().getLast() instanceof Finish finish)) {
            return Optional.empty();
        }
        List<Buffer> buffers = kernel.buffers();
        Function<IntStream, List<Buffer>> at = positions ->
                positions.mapToObj(buffers::get).filter(Buffer::isPresent).toList();
        return Optional.of(new Use(
                finish, buffers.get(2), at.apply(IntStream.of(3, 7, 10, 12, 13)), at.apply(IntStream.of(13, 14, 15))));
    }

    /**
     * @param left the words of a dense operand, or those of its indexed tiles
     * @param edges its scattered edges, or null
     * @param hubSums those of {@link HubSums}
     */
    static Task task(
            Panel panel, Tiles left, Buffer right, @Nullable BitSpmm edges, Buffer hubSums, Epilogue epilogue) {
        Finish finish = Finish.of(panel, epilogue);
        Rescaling rescaling = new Outcome(epilogue, panel.allRows(), panel.allColumns()).rescaling();
        List<Object> arguments = new ArrayList<>(List.of(left.offsets(), left.steps(), left.words(), right));
        arguments.addAll(
                edges == null
                        ? Collections.nCopies(4, Buffer.NO_INTS)
                        : List.of(
                                edges.a().offsets(),
                                edges.a().sources(),
                                edges.a().loops(),
                                edges.x().fields()));
        arguments.addAll(List.of(
                rescaling.rowUnits(),
                rescaling.rowScale(),
                rescaling.columnUnits(),
                rescaling.addend(),
                rescaling.bias()));
        arguments.addAll(
                switch (epilogue) {
                    case Epilogue.Sums(Buffer sums) -> List.of(Buffer.NO_FLOATS, sums, Buffer.NO_INTS);
                    case Epilogue.Reals reals -> List.of(reals.values(), Buffer.NO_INTS, Buffer.NO_INTS);
                    case Epilogue.Requantized(Rescaling _, Codes codes) ->
                        List.of(codes.units(), codes.planes(), codes.fields());
                });
        arguments.addAll(List.of(hubSums, finish));
        return Task.warps(PanelKernel.class, "multiply", finish.blocks(), panel.threads(), arguments.toArray());
    }

    /**
     * @param floats the real values; or the units of codes, which are written by rows and read by columns
     * @param ints the sums, or the planes of codes
     */
    @Occupancy(blocks = 1)
    static void multiply(
            int[] tileOffsets,
            int[] tileSteps,
            int[] left,
            int[] right,
            int[] offsets,
            int[] sources,
            int[] loops,
            int[] rightFields,
            float[] rowUnits,
            float[] rowScale,
            float[] columnUnits,
            float[] addend,
            float[] bias,
            float[] floats,
            int[] ints,
            int[] fields,
            int[] hubSums,
            Finish finish) {
        Panel panel = finish.panel();
        int firstRow = Grid.block() / panel.across() * panel.rows();
        int firstColumn = Grid.block() % panel.across() * panel.columns();
        int[] sums = Grid.sharedInts(panel.sharedInts());
        float[] factors = Finish.fetch(rowUnits, rowScale, columnUnits, bias, floats, firstRow, firstColumn, finish);
        int[] row = panel.sources().scattered() ? Scatter.fetch(offsets, loops, firstRow, panel) : new int[0];
        if (panel.sources().tiled()) {
            for (int round = 0; round < panel.rounds(); round++) {
                int piece = (Grid.thread() >> 5) + round * panel.warps();
                if (panel.pieces() % panel.warps() == 0 || piece < panel.pieces()) {
                    sumPiece(sums, tileOffsets, tileSteps, left, right, piece, firstRow, firstColumn, panel);
                }
            }
        } else {
            for (int i = 4 * Grid.thread(); i < panel.rows() * panel.stride(); i += 4 * panel.threads()) {
                Memory.store4(sums, i, new int[4]);
            }
        }
        if (panel.sources().scattered()) {
            Grid.barrier();
            Scatter.add(sums, row, sources, rightFields, hubSums, firstRow, firstColumn, panel);
        }
        Finish.run(sums, factors, addend, floats, ints, fields, firstRow, firstColumn, finish);
    }

    private static void sumPiece(
            int[] shared,
            int[] tileOffsets,
            int[] tileSteps,
            int[] left,
            int[] right,
            int piece,
            int firstRow,
            int firstColumn,
            Panel panel) {
        WarpTile tile = panel.tile();
        int split = piece % panel.splits();
        int row = piece / panel.splits() % panel.rowGroups() * tile.rowBands() * Layout.BAND;
        int column = piece / panel.splits() / panel.rowGroups() * tile.columnBands() * Layout.BAND;
        int rowBand = (firstRow + row) >> 4;
        int columnBand = (firstColumn + column) >> 4;
        boolean indexed = panel.sources().indexed();
        int from = indexed ? tileOffsets[Math.min(rowBand, tile.left().bands())] : 0;
        int to = indexed ? tileOffsets[Math.min(rowBand + 1, tile.left().bands())] : tile.steps();
        boolean even = !indexed && to % (panel.splits() * panel.ahead()) == 0;
        int[][][][] sums = WarpTile.newSums(tile);
        for (int done = from; done < to; done += panel.splits() * panel.ahead()) {
            int[][][][] a = new int[panel.ahead()][tile.rowBands()][tile.leftPlanes()][4];
            int[][][][] b = new int[panel.ahead()][tile.columnBands()][tile.rightPlanes()][4];
            for (int i = 0; i < panel.ahead(); i++) {
                int at = done + split + i * panel.splits();
                boolean wanted = even || at < to;
                if (indexed) {
                    WarpTile.load(a[i][0], left, at, tile.left(), wanted);
                } else {
                    loadBands(a[i], left, rowBand, at, tile.leftStored(), wanted);
                }
                loadBands(
                        b[i],
                        right,
                        columnBand,
                        indexed ? Memory.loadOrZero(tileSteps, at, wanted) : at,
                        tile.rightStored(),
                        wanted);
            }
            for (int i = 0; i < panel.ahead(); i++) {
                WarpTile.add(sums, a[i], b[i], tile);
            }
        }
        int depth = split == 0 ? tile.left().depth() : 0;
        for (int band = 0; band < tile.rowBands(); band++) {
            int start = (split * panel.rows() + row + band * Layout.BAND) * panel.stride() + column;
            WarpTile.store(sums, band, shared, start, panel.stride(), depth, tile);
        }
    }

    /** A band past the last is read as the last, and its sums are never stored. */
    private static void loadBands(
            int[][][] bands, int[] words, int firstBand, int step, Layout layout, boolean wanted) {
        for (int i = 0; i < bands.length; i++) {
            int band = Math.min(firstBand + i, layout.bands() - 1);
            WarpTile.load(bands[i], words, band * layout.steps() + step, layout, wanted);
        }
    }
}
