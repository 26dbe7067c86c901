package io.gyre.graph.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.gyre.graph.Features;
import io.gyre.graph.NodeIds;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes comma-separated UTF-8 in which the user's text stays text, also in a spreadsheet. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-](\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    private Csv() {}

    /** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers are written as they are. */
    public static void write(Path target, List<String> header, int rows, IntFunction<Object[]> row) {
        OutputFile.write(target, out -> {
            // The library formats and this method writes: its own output would hide the cause of a failure.
            CsvWriter format = new CsvWriter(settings());
            try (Writer text = new OutputStreamWriter(out, UTF_8)) {
                text.write(line(format, header.toArray()));
                for (int index = 0; index < rows; index++) {
                    text.write(line(format, row.apply(index)));
                }
            }
        });
    }

    /** A row for each node: its id, and then its features. Columns without names are called f0, f1 and so on. */
    public static void write(Path target, NodeIds ids, Features features) {
        int columns = features.columns();
        List<String> header = new ArrayList<>(List.of("id"));
        for (int column = 0; column < columns; column++) {
            header.add(
                    features.names().isEmpty() ? "f" + column : features.names().get(column));
        }
        write(target, header, features.rows(), node -> {
            Object[] cells = new Object[1 + columns];
            Arrays.setAll(
                    cells, cell -> cell == 0 ? ids.get(node) : (Object) features.values()[node * columns + cell - 1]);
            return cells;
        });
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
        return format.writeRowToString(Arrays.stream(cells).map(Csv::text).toArray()) + "\n";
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
