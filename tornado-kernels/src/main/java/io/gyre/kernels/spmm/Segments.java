package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.ptx.Memory;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A sparse matrix's rows as pieces of work of bounded length, so that a hub holds up no one. A row of one segment is
 * written straight to the output. The segments of a longer row each fill a row of partial sums.
 *
 * @param table {@link #FIELDS} ints for each segment
 * @param preparation what must run to fill the table
 */
public record Segments(int count, Buffer table, List<Task> preparation, PartialSums partials) {
    public static final int ROW = 0;
    public static final int START = 1;
    public static final int LENGTH = 2;
    /** The partial row to fill, or -1 to write the output. */
    public static final int PARTIAL = 3;

    public static final int FIELDS = 4;

    /**
     * For a GPU, segments are sorted by length within runs of this many: neighbours take equally long, yet rows stay local. A CPU
     * prefetches the edges only in their own order.
     */
    private static final int WINDOW = 4096;

    private static final int SWEEPING_WINDOW = 1024;

    public static boolean canCut(SparseMatrix a) {
        return a.rows() < Buffer.LONGEST / (2 * FIELDS);
    }

    /** Long segments need fewer partial sums, but a small job must be cut finer to occupy the whole GPU. */
    public static int length(long edgesOfAllTeams, int most, Device gpu) {
        return Math.clamp(Long.highestOneBit(edgesOfAllTeams / (gpu.processors() * 1024L)), 32, most);
    }

    /** Rows that change from run to run are not cut, since the host does not know them. */
    public static Segments of(SparseMatrix a, int longest, Planner planner) {
        return of(a, longest, false, planner);
    }

    /** @param sweeping whether to put together segments that cover the same stretch of their rows, and so read the same sources */
    static Segments of(SparseMatrix a, int longest, boolean sweeping, Planner planner) {
        if (!a.isConstant()) {
            return uncut(a);
        }
        int window = planner.device().computeCapability() == 0 ? 1 : sweeping ? SWEEPING_WINDOW : WINDOW;
        return planner.once(
                List.of(a.offsets(), a.rows(), longest, sweeping),
                Segments.class,
                () -> cut(a.offsets().constantInts(), a.rows(), longest, sweeping, window));
    }

    /** A segment for each row. */
    public static Segments uncut(SparseMatrix a) {
        Buffer table = Buffer.scratch(Element.INT, (long) FIELDS * a.rows());
        Task fill = Task.loop(Segments.class, "wholeRows", a.rows(), a.offsets(), table);
        return new Segments(a.rows(), table, List.of(fill), PartialSums.of(List.of()));
    }

    /** A segment's fields, for a warp kernel. */
    public static int[] entry(int[] table, int segment) {
        int[] fields = new int[FIELDS];
        Memory.load4(fields, table, FIELDS * segment, true);
        return fields;
    }

    /** All the tasks of a product into y. {@code multiply} is given the buffer for the partial rows. */
    public List<Task> around(int width, Buffer y, Function<Buffer, Task> multiply) {
        Buffer rows = partials.newBuffer(width);
        List<Task> tasks = new ArrayList<>(preparation);
        tasks.add(multiply.apply(rows));
        tasks.addAll(partials.tasks(rows, width, y, tasks.getLast() instanceof Task.Warps));
        return tasks;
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

    private static Segments cut(int[] offsets, int rows, int longest, boolean sweeping, int window) {
        List<PartialSums.Hub> hubs = new ArrayList<>();
        int[] table = new int[FIELDS * (rows + offsets[rows] / longest)];
        int[] stretches = new int[table.length / FIELDS];
        int count = 0;
        int partialRows = 0;
        for (int row = 0; row < rows; row++) {
            long degree = (long) offsets[row + 1] - offsets[row];
            int parts = (int) Math.max(1, Math.ceilDiv(degree, longest));
            if (parts > 1) {
                hubs.add(new PartialSums.Hub(row, partialRows, partialRows + parts));
            }
            for (int part = 0; part < parts; part++) {
                stretches[count] = sweeping ? stretch(part, parts) : 0;
                int at = FIELDS * count++;
                int skipped = (int) (degree * part / parts);
                table[at + ROW] = row;
                table[at + START] = offsets[row] + skipped;
                table[at + LENGTH] = (int) (degree * (part + 1) / parts) - skipped;
                table[at + PARTIAL] = parts > 1 ? partialRows++ : -1;
            }
        }
        return new Segments(
                count, Buffer.constant(sort(table, stretches, count, window)), List.of(), PartialSums.of(hubs));
    }

    /** A number that parts of rows share if they cover about the same shares of them. */
    private static int stretch(int part, int parts) {
        int classes = Math.min(16, Integer.highestOneBit(parts));
        return parts < 4 ? parts * (parts - 1) / 2 + part : 2 + classes + (int) ((part + 0.5) * classes / parts);
    }

    private static int[] sort(int[] table, int[] stretches, int count, int window) {
        long[] keys = new long[count];
        Arrays.setAll(
                keys,
                segment -> (long) -((stretches[segment] << 20) + table[FIELDS * segment + LENGTH]) << 32 | segment);
        for (int from = 0; from < count; from += window) {
            Arrays.sort(keys, from, Math.min(count, from + window));
        }
        int[] sorted = new int[FIELDS * count];
        for (int i = 0; i < count; i++) {
            System.arraycopy(table, FIELDS * (int) keys[i], sorted, FIELDS * i, FIELDS);
        }
        return sorted;
    }
}
