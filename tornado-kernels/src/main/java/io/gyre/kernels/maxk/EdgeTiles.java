package io.gyre.kernels.maxk;

import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A matrix's entries by tiles of up to 32 rows. Those of one tile and column make one <i>item</i>: a mask of the rows, and
 * the {@link Shares share} of that column to which they add. In a graph whose communities lie together, an item often
 * holds several edges. Weighted edges are each an item of their own, and keep their order.
 *
 * @param table for each piece of a tile: its first row, its first item, and one past its last
 */
record EdgeTiles(Buffer table, Buffer shares, Buffer masks) {
    static final int FIELDS = 3;

    static EdgeTiles of(SparseMatrix a, Shares shares, int height, int longest) {
        int[] offsets = a.offsets().constantInts();
        int[] sources = a.sources().constantInts();
        long[][] tiles = IntStream.range(0, Math.ceilDiv(a.rows(), height))
                .parallel()
                .mapToObj(tile -> items(
                        offsets,
                        sources,
                        tile * height,
                        Math.min(a.rows(), (tile + 1) * height),
                        !a.weights().isPresent()))
                .toArray(long[][]::new);
        int[] starts = new int[tiles.length + 1];
        IntStream.Builder table = IntStream.builder();
        for (int tile = 0; tile < tiles.length; tile++) {
            int length = tiles[tile].length;
            starts[tile + 1] = starts[tile] + length;
            for (long piece = 0, pieces = Math.ceilDiv(length, longest); piece < pieces; piece++) {
                table.add(tile * height)
                        .add(starts[tile] + (int) (length * piece / pieces))
                        .add(starts[tile] + (int) (length * (piece + 1) / pieces));
            }
        }
        int[] first = shares.first().constantInts();
        int[] targets = new int[starts[tiles.length]];
        int[] masks = new int[targets.length];
        IntStream.range(0, tiles.length).parallel().forEach(tile -> {
            for (int i = 0, item = starts[tile]; i < tiles[tile].length; i++, item++) {
                int column = (int) (tiles[tile][i] >> Integer.SIZE);
                long draw = Integer.toUnsignedLong(item * 0x9E3779B9);
                targets[item] = first[column] + (int) ((draw * (first[column + 1] - first[column])) >> Integer.SIZE);
                masks[item] = (int) tiles[tile][i];
            }
        });
        return new EdgeTiles(
                Buffer.constant(table.build().toArray()), Buffer.constant(targets), Buffer.constant(masks));
    }

    /** Each item is its column, above its mask. */
    private static long[] items(int[] offsets, int[] sources, int from, int to, boolean merges) {
        long[] items = new long[offsets[to] - offsets[from]];
        for (int row = from; row < to; row++) {
            for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
                items[entry - offsets[from]] = ((long) sources[entry] << Integer.SIZE) | (1L << (row - from));
            }
        }
        if (!merges) {
            return items;
        }
        Arrays.sort(items);
        int count = 0;
        for (long item : items) {
            // An entry that is repeated starts an item of its own.
            if (count > 0 && (items[count - 1] ^ item) >> Integer.SIZE == 0 && (int) (items[count - 1] & item) == 0) {
                items[count - 1] |= item;
            } else {
                items[count++] = item;
            }
        }
        return byRows(items, count);
    }

    /** Items of equally many rows go together, so that the teams of a warp finish together. */
    private static long[] byRows(long[] items, int count) {
        int[] next = new int[Integer.SIZE + 1];
        for (int i = 0; i < count; i++) {
            next[Integer.bitCount((int) items[i])]++;
        }
        for (int rows = 1; rows < next.length; rows++) {
            next[rows] += next[rows - 1];
        }
        long[] sorted = new long[count];
        for (int i = 0; i < count; i++) {
            sorted[next[Integer.bitCount((int) items[i]) - 1]++] = items[i];
        }
        return sorted;
    }

    int pieces() {
        return table.length() / FIELDS;
    }
}
