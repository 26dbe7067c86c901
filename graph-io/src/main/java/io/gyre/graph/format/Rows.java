package io.gyre.graph.format;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.util.stream.IntStream;

/** A cursor over the rows of a table, the header among them. Its errors name the table and the row. */
abstract class Rows {
    private static final int LONGEST_QUOTATION = 40;

    /** What decoding leaves for invalid bytes. Looking for it in cells gives the line, which a decoder's error lacks. */
    private static final char UNDECODABLE = '\uFFFD';

    /** Moves to the next row that is not blank; false at the end, after which it must not be called again. */
    abstract boolean next();

    /** The current row's number, which {@link #place} puts into words. */
    abstract long line();

    /** Such as {@code line 4}. */
    abstract String place(long line);

    abstract InputException error(long line, String problem);

    /** The number of cells, without empty ones at the end. */
    abstract int filledWidth();

    /** A cell as text, which is empty where there is none. */
    abstract String cell(int column);

    /** The same, or the number or boolean of a table that has types. */
    Object value(int column) {
        return cell(column);
    }

    /** A cell that is used as a name, and so must be decodable. */
    String text(int column) {
        String cell = cell(column);
        if (!isTyped() && (cell.indexOf(UNDECODABLE) >= 0 || cell.indexOf('\0') >= 0)) {
            throw error(quote(cell) + " is not valid UTF-8 (save the file as CSV in UTF-8)");
        }
        return cell;
    }

    /** Those that were skipped. */
    Comments comments() {
        return Comments.NONE;
    }

    /** Whether the first row surely names the columns. */
    abstract boolean isTyped();

    /** Whether the table's form suggests a country that writes decimal commas. */
    boolean suggestsDecimalCommas() {
        return false;
    }

    /** Says, after the header, that no other columns will be read. */
    void select(IntStream columns) {}

    /** Refuses a row with fewer cells, or with more that are not empty. */
    void requireWidth(int width, String reason) {}

    /** Moves to the first row, which must exist. */
    final void first() {
        if (!next()) {
            throw error(1, "the file is empty (check that it was written completely)");
        }
    }

    /** A finite 32-bit number; the role is such as {@code column "age"}. */
    final float number(int column, String role, String remedy) {
        String cell = cell(column);
        float value = (float) Numbers.parse(cell);
        if (!Float.isFinite(value)) {
            throw error(role + " " + Numbers.fault(cell) + " (" + remedy + ")");
        }
        return value;
    }

    /** A whole number from 0 to the given one. */
    final int index(int column, int largest, String role) {
        double value = Numbers.parse(cell(column));
        if (!Numbers.isIndex(value, largest)) {
            throw error(role + " is " + quote(cell(column)) + " (use a whole number from 0 to " + largest + ")");
        }
        return (int) value;
    }

    /** A whole number that is the length of an array. */
    final int count(int column, String role) {
        return index(column, Graph.MOST_NODES, role);
    }

    /** The length of the array for a matrix of this shape; one that is too large is refused at this line. */
    final int elements(int rows, int columns) {
        try {
            return Features.elements(rows, columns);
        } catch (InputException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    final InputException error(String problem) {
        return error(line(), problem);
    }

    /** The user's text as it goes into a message: short, and on one line. */
    static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }
}
