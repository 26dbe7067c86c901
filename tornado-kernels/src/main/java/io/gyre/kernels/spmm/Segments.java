package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A sparse matrix's rows as pieces of work of bounded length, so that a hub holds up no one. A row of one segment is
 * written straight to the output. The segments of a longer row each fill a row of partial sums.
 *
 * @param table {@link #FIELDS} ints for each segment
 * @param preparation what must run to fill the table
 */
record Segments(int count, Buffer table, List<Task> preparation, PartialSums partials) {
    static final int ROW = 0;
    static final int START = 1;
    static final int LENGTH = 2;
    /** The partial row to fill, or -1 to write the output. */
    static final int PARTIAL = 3;

    static final int FIELDS = 4;

    /** Segments are sorted by length within runs of this many: neighbours take equally long, yet rows stay local. */
    private static final int WINDOW = 4096;

    static boolean canCut(SparseMatrix a) {
        return a.rows() < Buffer.LONGEST / (2 * FIELDS);
    }

    /** Rows that change from run to run are not cut, since the host does not know them. */
    static Segments of(SparseMatrix a, int longest, Planner planner) {
        if (a.offsets().role() != Buffer.Role.CONSTANT) {
            Buffer table = Buffer.scratch(Element.INT, (long) FIELDS * a.rows());
            Task fill = Task.loop(Segments.class, "wholeRows", a.rows(), a.offsets(), table);
            return new Segments(a.rows(), table, List.of(fill), PartialSums.of(List.of()));
        }
        return planner.once(
                List.of(a.offsets(), a.rows(), longest),
                Segments.class,
                () -> cut(a.offsets().constantInts(), a.rows(), longest));
    }

    static void wholeRows(int first, int count, int[] offsets, int[] table) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = first + t;
            table[FIELDS * row + ROW] = row;
            table[FIELDS * row + START] = offsets[row];
            table[FIELDS * row + LENGTH] = offsets[row + 1] - offsets[row];
            table[FIELDS * row + PARTIAL] = -1;
        }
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
        return new Segments(count, Buffer.constant(sort(table, count)), List.of(), PartialSums.of(hubs));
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
