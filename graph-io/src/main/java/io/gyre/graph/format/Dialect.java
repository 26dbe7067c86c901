package io.gyre.graph.format;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a text file separates cells and lines, and the CSV parser that reads it so. */
record Dialect(char separator, String lineEnd) {
    static final int MOST_COLUMNS = 1 << 17;
    static final int LONGEST_CELL = 1 << 17;

    /** In order of preference: a file separated by tabs or semicolons often has commas in its cells. */
    private static final String SEPARATORS = "\t;,|";

    private static final int SAMPLE_ROWS = 20;

    /** The parser drops the carriage return of a CRLF as trailing white space, so mixed line ends are read too. */
    static Dialect of(char separator, String sample) {
        return new Dialect(separator, sample.contains("\r") && !sample.contains("\n") ? "\r" : "\n");
    }

    /**
     * Parses the start of a file with each separator and keeps the one that splits most rows. The library's own
     * detector counts characters instead, and takes the commas of decimal numbers or the spaces of names.
     */
    static Dialect detect(String sample) {
        Dialect best = of(',', sample);
        long bestSplit = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            Dialect candidate = of(SEPARATORS.charAt(i), sample);
            List<Boolean> rows = candidate.rowsSplit(sample);
            long split = rows.stream().filter(row -> row).count();
            if (split > bestSplit && (rows.getFirst() || 2 * split >= rows.size())) {
                best = candidate;
                bestSplit = split;
            }
        }
        Dialect spaces = of(' ', sample);
        return bestSplit == 0 && spaces.rowsSplit(sample).indexOf(true) == 0 ? spaces : best;
    }

    /** Empty cells come as null, and blank rows are kept so that lines can be counted. */
    CsvParser parser() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(separator);
        settings.getFormat().setLineSeparator(lineEnd);
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.trimQuotedValues(true);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        settings.setMaxColumns(MOST_COLUMNS);
        settings.setMaxCharsPerColumn(LONGEST_CELL);
        settings.setInputBufferSize(1 << 16);
        settings.setReadInputOnSeparateThread(false);
        return new CsvParser(settings);
    }

    /** A run of spaces is one separator; every other separator counts each time. */
    @Nullable
    String[] cells(@Nullable String[] parsed) {
        return separator == ' ' && Arrays.asList(parsed).contains(null)
                ? Arrays.stream(parsed).filter(Objects::nonNull).toArray(String[]::new)
                : parsed;
    }

    private List<Boolean> rowsSplit(String sample) {
        List<Boolean> rows = new ArrayList<>();
        CsvParser parser = parser();
        parser.beginParsing(new StringReader(sample));
        try {
            for (String[] row = parser.parseNext();
                    row != null && rows.size() < SAMPLE_ROWS;
                    row = parser.parseNext()) {
                List<String> filled =
                        Arrays.stream(row).filter(Objects::nonNull).toList();
                if (!filled.isEmpty()) {
                    // Tabs and spaces may be mere padding, at the end of a row or after another separator.
                    rows.add(
                            Character.isWhitespace(separator)
                                    ? filled.size() > 1 && !filled.getFirst().matches(".*[,;]")
                                    : row.length > 1);
                }
            }
        } catch (TextParsingException _) {
            rows.add(false);
        }
        return rows;
    }
}
