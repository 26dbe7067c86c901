package io.gyre.kernels.spmm;

import io.gyre.kernels.Runs;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Adds up the rows of partial sums that a hub's segments leave, in a fixed order: atomic additions would give different
 * bits on each run. The largest hubs take a few rounds, so that no thread has a long sum.
 *
 * @param rows the rows of partial sums, including those that rounds make for later ones
 * @param rounds for each sum of a round: where it goes, its first partial row, and one past its last. It goes to a row
 *     of the output, or if that number is negative, to the partial row that is its complement.
 */
public record PartialSums(int rows, List<Buffer> rounds) {
    public static final int ROW = 0;
    public static final int FROM = 1;
    public static final int TO = 2;
    public static final int FIELDS = 3;

    private static final int MOST_TERMS = 64;
    private static final int THREADS = 128;
    private static final int IN_FLIGHT = 8;

    /** An output row that is the sum of the partial rows {@code from} to {@code to}. */
    record Hub(int row, int from, int to) {}

    static PartialSums of(List<Hub> hubs) {
        int rows = hubs.isEmpty() ? 0 : hubs.getLast().to;
        List<Buffer> rounds = new ArrayList<>();
        List<Hub> open = hubs;
        while (!open.isEmpty()) {
            List<Hub> round = new ArrayList<>();
            List<Hub> later = new ArrayList<>();
            for (Hub hub : open) {
                if (hub.to - hub.from <= MOST_TERMS) {
                    round.add(hub);
                    continue;
                }
                int first = rows;
                for (int from = hub.from; from < hub.to; from += MOST_TERMS) {
                    round.add(new Hub(~rows++, from, Math.min(hub.to, from + MOST_TERMS)));
                }
                later.add(new Hub(hub.row, first, rows));
            }
            rounds.add(Buffer.constant(round.stream()
                    .flatMapToInt(sum -> IntStream.of(sum.row, sum.from, sum.to))
                    .toArray()));
            open = later;
        }
        return new PartialSums(rows, rounds);
    }

    public Buffer newBuffer(int width) {
        return Buffer.scratch(Element.FLOAT, Math.max(1, (long) rows * width));
    }

    List<Task> tasks(Buffer partials, int width, Buffer y, boolean onWarps) {
        List<Task> tasks = new ArrayList<>();
        for (Buffer round : rounds) {
            int sums = round.length() / FIELDS;
            long blocks = Math.ceilDiv((long) sums * width / Runs.widest(width), THREADS);
            tasks.add(
                    onWarps
                            ? Task.warps(PartialSums.class, "addRuns", blocks, THREADS, round, partials, y, width, sums)
                            : Task.loop(PartialSums.class, "add", (long) sums * width, round, partials, y, width));
        }
        return tasks;
    }

    /** On a GPU the wait for each load would set the time, so a thread has several wide ones in flight. */
    static void addRuns(int[] round, float[] partials, float[] y, int width, int sums) {
        int run = Runs.widest(width);
        int item = Grid.block() * THREADS + Grid.thread();
        int sum = item / (width / run);
        if (sum >= sums) {
            return;
        }
        int column = item % (width / run) * run;
        int end = round[FIELDS * sum + TO];
        float[] total = new float[run];
        for (int partial = round[FIELDS * sum + FROM]; partial < end; partial += IN_FLIGHT) {
            float[] part = new float[run];
            for (int i = 0; i < IN_FLIGHT; i++) {
                float[] values = new float[run];
                Memory.load(values, partials, (partial + i) * width + column, partial + i < end);
                TeamSum.addScaled(part, values, 1f);
            }
            TeamSum.addScaled(total, part, 1f);
        }
        int row = round[FIELDS * sum + ROW];
        if (row >= 0) {
            Memory.store(y, row * width + column, total);
        } else {
            Memory.store(partials, ~row * width + column, total);
        }
    }

    static void add(int first, int count, int[] round, float[] partials, float[] y, int width) {
        for (@Parallel int t = 0; t < count; t++) {
            int sum = FIELDS * ((first + t) / width);
            int column = (first + t) % width;
            int end = round[sum + TO];
            double total = 0;
            for (int partial = round[sum + FROM]; partial < end; partial++) {
                total += partials[partial * width + column];
            }
            int row = round[sum + ROW];
            if (row >= 0) {
                y[row * width + column] = (float) total;
            } else {
                partials[(-1 - row) * width + column] = (float) total;
            }
        }
    }
}
