package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A sparse matrix's rows as pieces of work of bounded length, so that a hub holds up no one. A row of one segment is
 * written straight to the output. The segments of a longer row each fill a row of partial sums, which are then added in
 * a fixed order: atomic additions would give different bits on each run.
 *
 * @param table {@link #FIELDS} ints for each segment
 * @param hubs for each row of several segments: the row, its first partial row, and one past its last
 */
record Segments(int count, Buffer table, int partialRows, Buffer hubs) {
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
        IntStream.Builder hubs = IntStream.builder();
        int[] table = new int[FIELDS * (rows + offsets[rows] / longest)];
        int count = 0;
        int partialRows = 0;
        for (int row = 0; row < rows; row++) {
            long degree = (long) offsets[row + 1] - offsets[row];
            int parts = (int) Math.max(1, Math.ceilDiv(degree, longest));
            if (parts > 1) {
                hubs.add(row).add(partialRows).add(partialRows + parts);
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
        return new Segments(
                count,
                Buffer.constant(sort(table, count)),
                partialRows,
                Buffer.constant(hubs.build().toArray()));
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

    Buffer newPartials(int width) {
        return Buffer.scratch(Element.FLOAT, Math.max(1, (long) partialRows * width));
    }

    Task addPartials(Buffer partials, int width, Buffer y) {
        return Task.loop(Segments.class, "addPartials", (long) hubs.length() / 3 * width, hubs, partials, y, width);
    }

    static void addPartials(int first, int count, int[] hubs, float[] partials, float[] y, int width) {
        for (@Parallel int t = 0; t < count; t++) {
            int hub = 3 * ((first + t) / width);
            int column = (first + t) % width;
            int end = hubs[hub + 2];
            double total = 0;
            for (int partial = hubs[hub + 1]; partial < end; partial++) {
                total += partials[partial * width + column];
            }
            y[hubs[hub] * width + column] = (float) total;
        }
    }
}
