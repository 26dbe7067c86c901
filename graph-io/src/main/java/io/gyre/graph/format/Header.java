package io.gyre.graph.format;

import static java.util.stream.Collectors.joining;

import io.gyre.graph.ColumnNames;
import io.gyre.graph.InputException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first row of a table, read as the names of its columns. */
final class Header {
    static final int ABSENT = -1;

    /** What pandas calls a column of row numbers that it wrote without a name and then read back. */
    private static final Pattern ROW_NUMBERS = Pattern.compile("Unnamed: 0(\\.\\d+)*|__index_level_0__");

    private static final int NAMES_SHOWN = 8;
    private static final int MOST_TITLE_ROWS = 10;

    private final Rows rows;
    private final long line;
    private final List<String> names;
    private final ColumnNames index;
    private final int[] nameless;

    Header(Rows rows) {
        this(rows, true);
    }

    private Header(Rows rows, boolean first) {
        if (first) {
            rows.first();
        }
        this.rows = rows;
        this.line = rows.line();
        this.names = IntStream.range(0, rows.filledWidth()).mapToObj(rows::text).toList();
        this.index = new ColumnNames(names);
        this.nameless = IntStream.range(1, names.size())
                .filter(column -> names.get(column).isEmpty() && !rows.isTyped())
                .toArray();
    }

    /**
     * This, if it passes for the header. Otherwise a row soon after it that does, and is wider than all above it, which are
     * then a title. Failing that it is this again, which has lost its rows and can only say what it lacks.
     */
    Header orBelowTitle(Predicate<Header> passes, List<String> notes) {
        if (rows.isTyped() || passes.test(this)) {
            return this;
        }
        int widest = names.size();
        for (int skipped = 0; skipped < MOST_TITLE_ROWS && rows.next(); skipped++) {
            Header below = new Header(rows, false);
            if (below.names.size() > widest && passes.test(below)) {
                notes.add("the title " + Rows.quote(String.join(" ", names)) + " above the header on "
                        + rows.place(below.line) + " was skipped");
                return below;
            }
            widest = Math.max(widest, below.names.size());
        }
        return this;
    }

    long line() {
        return line;
    }

    String name(int column) {
        return names.get(column);
    }

    /** The columns that hold data: all but nameless ones and row numbers. */
    IntStream columns() {
        return IntStream.range(0, names.size())
                .filter(column -> !name(column).isEmpty()
                        && !ROW_NUMBERS.matcher(name(column)).matches());
    }

    /** The column of exactly this name or else, ignoring case, of a like one; {@link #ABSENT} if there is none. */
    int find(String name) {
        return index.find(name, () -> repeated(name)).orElse(ABSENT);
    }

    /** The column that the user chose for a role, which must exist, or else the role's default column, if any. */
    int optional(String role, @Nullable String chosen) {
        return chosen == null ? find(role) : required(role, chosen);
    }

    /** The column for a role, which is also the name of its option and of its default column. */
    int required(String role, @Nullable String chosen) {
        String name = chosen == null ? role : chosen;
        int column = find(name);
        if (column == ABSENT) {
            throw missing(
                    name,
                    (rows.isTyped()
                                    ? ""
                                    : "make the first row a header that has it, with no title or comment above, or ")
                            + "name another column with --" + role);
        }
        return column;
    }

    /** Moves to the next row and checks that it fits under this header. */
    boolean nextRow() {
        if (!rows.next()) {
            return false;
        }
        rows.requireWidth(names.size(), "the first row has");
        for (int column : nameless) {
            if (!rows.cell(column).isEmpty()) {
                throw rows.error("column " + (column + 1) + " has a value but no name (name it in the header)");
            }
        }
        return true;
    }

    /** Whether the current row has this header's names in the given columns, as where two files were joined. */
    boolean isRepeatedIn(int first, int second) {
        return rows.cell(first).equals(name(first)) && rows.cell(second).equals(name(second));
    }

    InputException missing(String name, String remedy) {
        String shown = names.stream().limit(NAMES_SHOWN).map(Rows::quote).collect(joining(", "));
        return error("there is no column " + Rows.quote(name) + " among " + shown
                + (names.size() > NAMES_SHOWN ? ", ..." : "") + " (" + remedy + ")");
    }

    InputException repeated(String name) {
        return error("several columns are named " + Rows.quote(name) + " (give each its own name)");
    }

    InputException error(String problem) {
        return rows.error(line, problem);
    }
}
