package io.gyre.graph.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import io.gyre.graph.InputException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a separated text file. It skips blank rows, and its errors name the file and the line. */
final class TextRows extends FileRows {
    private static final int SAMPLE_CHARACTERS = 1 << 16;

    private final Dialect dialect;
    private final Comments comments;
    private final CsvParser parser;
    private @Nullable String[] cells = {};

    private TextRows(Path file, Dialect dialect, Comments comments, Reader text) {
        super(file);
        this.comments = comments;

        this.dialect = dialect;
        this.parser = dialect.parser();
        parser.beginParsing(text);
    }

    /** Reads a file whose separator is not known. */
    static <T> T read(Path file, Function<TextRows, T> body) {
        return read(file, Dialect::detect, _ -> Comments.NONE, body);
    }

    /** The same, below any comments. */
    static <T> T readEdges(Path file, Function<TextRows, T> body) {
        return read(file, Dialect::detect, Comments::of, body);
    }

    static <T> T read(Path file, char separator, Function<TextRows, T> body) {
        return read(file, sample -> Dialect.of(separator, sample), _ -> Comments.NONE, body);
    }

    private static <T> T read(
            Path file,
            Function<String, Dialect> dialectOf,
            Function<String, Comments> commentsOf,
            Function<TextRows, T> body) {
        // The parser lets an open quote swallow the rest of the file. An added blank row shows whether one did.
        InputStream blankRow = new ByteArrayInputStream("\r\n\r\n".getBytes(UTF_8));
        try (InputStream bytes = InputFiles.open(file);
                Reader text =
                        new BufferedReader(new InputStreamReader(new SequenceInputStream(bytes, blankRow), UTF_8))) {
            String sample = sample(text);
            if (sample.indexOf('\0') >= 0) {
                throw new InputException(file + " line 1: the file is binary or UTF-16, not UTF-8 text"
                        + " (save it as CSV in UTF-8, or as Parquet)");
            }
            Comments comments = commentsOf.apply(sample);
            var _ = text.skip(comments.length());
            return body.apply(new TextRows(file, dialectOf.apply(sample.substring(comments.length())), comments, text));
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    private static String sample(Reader text) throws IOException {
        char[] start = new char[SAMPLE_CHARACTERS];
        text.mark(SAMPLE_CHARACTERS + 1);
        int length = 0;
        for (int read = 0; read >= 0 && length < start.length; read = text.read(start, length, start.length - length)) {
            length += read;
        }
        text.reset();
        return new String(start, 0, length).stripTrailing();
    }

    @Override
    boolean next() {
        while (true) {
            long start = parser.getContext().currentLine() + 1 + comments.lines();
            String[] parsed = parse(start);
            if (parsed == null) {
                if (filledWidth() > 0) {
                    throw error("a quote is opened and never closed (close it or remove it)");
                }
                return false;
            }
            line = start;
            cells = dialect.cells(parsed);
            if (filledWidth() > 0) {
                return true;
            }
        }
    }

    private String @Nullable [] parse(long start) {
        try {
            return parser.parseNext();
        } catch (TextParsingException e) {
            for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException failed) {
                    throw InputFiles.failure(file, failed);
                }
                if (cause instanceof Error fatal) {
                    throw fatal;
                }
            }
            throw error(
                    start,
                    String.valueOf(e.getMessage()).contains("Unescaped quote")
                            ? "a quote is out of place (close each quoted cell, and double the quotes inside it)"
                            : "the row has over " + Dialect.MOST_COLUMNS + " cells, or a cell of over "
                                    + Dialect.LONGEST_CELL + " characters (look for a quote that is never closed)");
        }
    }

    @Override
    Comments comments() {
        return comments;
    }

    @Override
    boolean suggestsDecimalCommas() {
        return dialect.separator() == ';';
    }

    @Override
    int filledWidth() {
        int width = cells.length;
        while (width > 0 && cell(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** The roles of the current row's columns, for a file without a header. */
    String[] numberedColumns() {
        return IntStream.rangeClosed(1, filledWidth())
                .mapToObj(column -> "column " + column)
                .toArray(String[]::new);
    }

    @Override
    void requireWidth(int width, String reason) {
        if (cells.length < width || filledWidth() > width) {
            int found = cells.length < width ? cells.length : filledWidth();
            throw error("the row has " + found + (found == 1 ? " cell" : " cells") + ", but " + reason + " " + width
                    + " (look for a missing or extra separator or quote, a decimal comma, a title or a comment)");
        }
    }

    /** Trimmed. */
    @Override
    String cell(int column) {
        String cell = cells[column];
        return cell == null ? "" : cell;
    }

    /** It must be on one line too. */
    @Override
    String text(int column) {
        String cell = super.text(column);
        if (cell.indexOf('\n') >= 0) {
            throw error(quote(cell) + " runs over several lines (look for a quote that is never closed)");
        }
        return cell;
    }
}
