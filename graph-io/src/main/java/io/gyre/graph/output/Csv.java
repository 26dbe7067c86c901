package io.gyre.graph.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.gyre.graph.Column;
import io.gyre.graph.Features;
import io.gyre.graph.NodeIds;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes comma-separated UTF-8 in which the user's text stays text, also in a spreadsheet. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-](\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    private Csv() {}

    /** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers are written as they are. */
    public static void write(Path target, List<String> header, int rows, IntFunction<Object[]> row) {
        OutputFile.write(target, of(header, () -> IntStream.range(0, rows).mapToObj(row)));
    }

    /** A row for each node: its id, and then its features. */
    public static void write(Path target, NodeIds ids, Features features) {
        OutputFile.write(target, of(List.of("id"), node -> List.of(ids.get(node)), features));
    }

    static OutputFile.Content of(List<String> header, Supplier<Stream<Object[]>> rows) {
        return out -> {
            // The library formats and this method writes: its own output would hide the cause of a failure.
            CsvWriter format = new CsvWriter(settings());
            try (Writer text = new OutputStreamWriter(out, UTF_8)) {
                text.write(line(format, header.toArray()));
                for (Iterator<Object[]> next = rows.get().iterator(); next.hasNext(); ) {
                    text.write(line(format, next.next()));
                }
            }
        };
    }

    /** Some first columns, and then the features. Those without names are called f0, f1 and so on. */
    static OutputFile.Content of(List<String> first, IntFunction<List<String>> cells, Features features) {
        List<Column> kinds = features.kinds().isEmpty()
                ? IntStream.range(0, features.columns())
                        .mapToObj(column -> Column.ofNumbers("f" + column))
                        .toList()
                : features.kinds();
        float[] values = new float[features.columns()];
        return of(
                Stream.concat(first.stream(), kinds.stream().map(Column::name)).toList(),
                () -> IntStream.range(0, features.rows()).mapToObj(node -> {
                    features.read(node, values);
                    Object[] row = cells.apply(node).toArray(new Object[first.size() + values.length]);
                    for (int column = 0; column < values.length; column++) {
                        row[first.size() + column] = cell(kinds.get(column), values[column]);
                    }
                    return row;
                }));
    }

    private static Object cell(Column kind, float value) {
        return Float.isNaN(value) ? "" : kind.categorical() ? kind.categories().get((int) value) : (Object) value;
    }

    private static CsvWriterSettings settings() {
        CsvWriterSettings settings = new CsvWriterSettings();
        settings.getFormat().setLineSeparator("\n");
        settings.trimValues(false);
        settings.setSkipEmptyLines(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setQuoteEscapingEnabled(true);
        settings.setNormalizeLineEndingsWithinQuotes(false);
        // A spreadsheet may split at semicolons or tabs, and would then find a formula in the middle of a cell.
        settings.setQuotationTriggers('\r', '\t', ';');
        return settings;
    }

    private static String line(CsvWriter format, Object[] cells) {
        String[] texts = new String[cells.length];
        Arrays.setAll(texts, column -> text(cells[column]));
        return format.writeRowToString(texts) + "\n";
    }

    private static String text(@Nullable Object cell) {
        String text = cell == null ? "" : cell.toString();
        boolean formula = !(cell instanceof Number)
                && !text.isEmpty()
                && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                && !SIGNED_NUMBER.matcher(text).matches();
        return formula ? "'" + text : text;
    }
}
