package io.gyre.kernels.spmm;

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
    private static final int MOST_TERMS = 64;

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

    Buffer newBuffer(int width) {
        return Buffer.scratch(Element.FLOAT, Math.max(1, (long) rows * width));
    }

    List<Task.Loop> tasks(Buffer partials, int width, Buffer y) {
        return rounds.stream()
                .map(round -> Task.loop(
                        PartialSums.class, "add", (long) round.length() / 3 * width, round, partials, y, width))
                .toList();
    }

    static void add(int first, int count, int[] round, float[] partials, float[] y, int width) {
        for (@Parallel int t = 0; t < count; t++) {
            int sum = 3 * ((first + t) / width);
            int column = (first + t) % width;
            int end = round[sum + 2];
            double total = 0;
            for (int partial = round[sum + 1]; partial < end; partial++) {
                total += partials[partial * width + column];
            }
            int row = round[sum];
            if (row >= 0) {
                y[row * width + column] = (float) total;
            } else {
                partials[(-1 - row) * width + column] = (float) total;
            }
        }
    }
}
