package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sparse matrix's rows as pieces of work of bounded length, so that a hub holds up no one. A row of one segment is
 * written straight to the output. The segments of a longer row each fill a row of partial sums.
 *
 * @param table {@link #FIELDS} ints for each segment
 */
record Segments(int count, Buffer table, PartialSums partials) {
    static final int ROW = 0;
    static final int START = 1;
    static final int LENGTH = 2;
    /** The partial row to fill, or -1 to write the output. */
    static final int PARTIAL = 3;

    static final int FIELDS = 4;

    /** Segments are sorted by length within runs of this many: neighbours take equally long, yet rows stay local. */
    private static final int WINDOW = 4096;

    static boolean canCut(SparseMatrix a) {
        return a.offsets().role() == Buffer.Role.CONSTANT && a.rows() < Buffer.LONGEST / (2 * FIELDS);
    }

    static Segments of(SparseMatrix a, int longest, Planner planner) {
        return planner.once(
                List.of(a.offsets(), a.rows(), longest),
                Segments.class,
                () -> cut(a.offsets().constantInts(), a.rows(), longest));
    }

    private static Segments cut(int[] offsets, int rows, int longest) {
        List<PartialSums.Hub> hubs = new ArrayList<>();
        int[] table = new int[FIELDS * (rows + offsets[rows] / longest)];
        int count = 0;
        int partialRows = 0;
        for (int row = 0; row < rows; row++) {
            long degree = (long) offsets[row + 1] - offsets[row];
            int parts = (int) Math.max(1, Math.ceilDiv(degree, longest));
            if (parts > 1) {
                hubs.add(new PartialSums.Hub(row, partialRows, partialRows + parts));
            }
            for (int part = 0; part < parts; part++) {
                int at = FIELDS * count++;
                int skipped = (int) (degree * part / parts);
                table[at + ROW] = row;
                table[at + START] = offsets[row] + skipped;
                table[at + LENGTH] = (int) (degree * (part + 1) / parts) - skipped;
                table[at + PARTIAL] = parts > 1 ? partialRows++ : -1;
            }
        }
        return new Segments(count, Buffer.constant(sort(table, count)), PartialSums.of(hubs));
    }

    private static int[] sort(int[] table, int count) {
        long[] keys = new long[count];
        Arrays.setAll(keys, segment -> (long) -table[FIELDS * segment + LENGTH] << 32 | segment);
        for (int from = 0; from < count; from += WINDOW) {
            Arrays.sort(keys, from, Math.min(count, from + WINDOW));
        }
        int[] sorted = new int[FIELDS * count];
        for (int i = 0; i < count; i++) {
            System.arraycopy(table, FIELDS * (int) keys[i], sorted, FIELDS * i, FIELDS);
        }
        return sorted;
    }
}
