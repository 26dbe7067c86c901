package io.gyre.graph.format;

import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Splits labelled nodes by a column of numbers or dates: about the first 60% train, the next 20% validate. */
final class TimeColumn {

    /** Each gives NaN for a text that it cannot read. One of them must read the whole column. */
    private static final List<ToDoubleFunction<String>> READINGS = List.of(
            Numbers::parse,
            text -> Numbers.parse(text.replace(',', '.')),
            dates("uuuu-M[-d]"),
            dates("uuuu/M/d"),
            dates("d.M.uuuu"),
            dates("d/M/uuuu"),
            dates("M/d/uuuu"));

    private final Rows rows;
    private final String role;
    private final List<String> cells = new ArrayList<>();
    private final LongArrayList lines;

    /** @param lines those of the table's rows */
    TimeColumn(Rows rows, String name, LongArrayList lines) {
        this.rows = rows;
        this.lines = lines;
        role = "the --split-by column " + Rows.quote(name);
    }

    /** Seconds since 1970. A time without an offset is taken as UTC. */
    private static ToDoubleFunction<String> dates(String pattern) {
        DateTimeFormatter format = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern + "[['T'][ ][h:mm[:ss] a][H:mm[:ss]]")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .appendPattern("[ ][XXX][X]['UTC']]")
                .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
        return text -> {
            try {
                TemporalAccessor time = format.parse(text);
                return 86_400.0 * time.getLong(ChronoField.EPOCH_DAY)
                        + field(time, ChronoField.NANO_OF_DAY) / 1e9
                        - field(time, ChronoField.OFFSET_SECONDS);
            } catch (DateTimeParseException _) {
                return Double.NaN;
            }
        };
    }

    private static double field(TemporalAccessor time, ChronoField field) {
        return time.isSupported(field) ? (double) time.getLong(field) : 0;
    }

    void add(String cell) {
        cells.add(cell.strip());
    }

    Split toSplit(Labels labels, List<String> notes) {
        int[] nodes = IntStream.range(0, cells.size()).filter(labels::known).toArray();
        double[] times = times(nodes);
        double[] sorted = Arrays.stream(times).parallel().sorted().toArray();
        // Nodes of one time stay together, so a part can start only where the time changes.
        int[] starts = IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] > sorted[i - 1])
                .toArray();
        if (starts.length < 2) {
            throw rows.error(lines.getLong(0), role + " needs three different values or more among the labelled nodes");
        }
        int valid = nearest(Arrays.stream(starts, 0, starts.length - 1), Split.TRAIN_END * nodes.length);
        int test = nearest(Arrays.stream(starts).filter(start -> start > valid), Split.VALID_END * nodes.length);
        DoubleFunction<String> cellOf = time -> cells.get(
                within(nodes, times, time, Math.nextUp(time)).findFirst().orElseThrow());
        notes.add("by " + role + ", validation starts at " + cellOf.apply(sorted[valid]) + " and testing at "
                + cellOf.apply(sorted[test]));
        return new Split(
                within(nodes, times, sorted[0], sorted[valid]).toArray(),
                within(nodes, times, sorted[valid], sorted[test]).toArray(),
                within(nodes, times, sorted[test], Double.POSITIVE_INFINITY).toArray());
    }

    private static IntStream within(int[] nodes, double[] times, double from, double before) {
        return IntStream.range(0, nodes.length)
                .filter(i -> times[i] >= from && times[i] < before)
                .map(i -> nodes[i]);
    }

    private static int nearest(IntStream starts, double place) {
        return starts.reduce((best, next) -> Math.abs(next - place) < Math.abs(best - place) ? next : best)
                .orElseThrow();
    }

    private double[] times(int[] nodes) {
        List<double[]> readings = READINGS.stream()
                .map(reading -> Arrays.stream(nodes)
                        .parallel()
                        .mapToDouble(node -> reading.applyAsDouble(cells.get(node)))
                        .takeWhile(Double::isFinite)
                        .toArray())
                .sorted(Comparator.comparingInt(times -> -times.length))
                .toList();
        double[] best = readings.getFirst();
        if (best.length < nodes.length) {
            int node = nodes[best.length];
            throw rows.error(
                    lines.getLong(node),
                    role + (cells.get(node).isEmpty() ? " is empty" : " holds " + Rows.quote(cells.get(node)))
                            + " (give all labelled nodes a number, or all a date such as 2026-01-31)");
        }
        int differing = Arrays.mismatch(best, readings.get(1));
        if (readings.get(1).length == nodes.length && differing >= 0) {
            int node = nodes[differing];
            throw rows.error(
                    lines.getLong(node),
                    role + " holds " + Rows.quote(cells.get(node))
                            + ", and no date shows whether the day or the month comes first (write dates as 2026-01-31)");
        }
        return best;
    }
}
