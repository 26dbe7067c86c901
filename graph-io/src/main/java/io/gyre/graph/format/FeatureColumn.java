package io.gyre.graph.format;

import io.gyre.graph.Column;
import io.gyre.graph.InputException;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** Collects the cells of a feature column, and finds whether they are numbers or categories. */
final class FeatureColumn {
    /** Text is taken for categories up to the first count; up to the second, if its values come twice on average. */
    private static final int ALWAYS_FEW = 20;

    private static final int MOST_FOUND = 256;

    /** A float holds no more codes exactly. */
    private static final int MOST_CODES = 1 << 24;

    /** Amounts with a sign of their unit, dates, times and infinities: as categories, they would lose their order. */
    private static final Pattern MEASURE = Pattern.compile(
            "(?i)[-+(]?(\\p{Sc}|USD|EUR|GBP|CHF)?\\h?-?\\d[\\d.,'\\h]*+(\\p{Sc}|%|USD|EUR|GBP|CHF)?[-)]?"
                    + "|\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}([ T].*)?|\\d\\d?:\\d\\d.*|[+-]?(inf|infinity|\u221E)");

    private final Rows rows;
    private final Decimals decimals;
    private final String name;
    private final String role;
    private final boolean declared;

    /** A number, NaN for an empty cell, or the code of a text. */
    private final FloatArrayList values = new FloatArrayList();

    private final BitSet coded = new BitSet();
    private final Vocabulary vocabulary = new Vocabulary();
    private long firstNumber = -1;

    /** The line of the first text that can only be a word: so neither a boolean nor a mark for a missing number. */
    private long firstWord = -1;

    private String word = "";

    /** @param declared whether the user has said that it holds categories */
    FeatureColumn(Rows rows, Decimals decimals, String name, boolean declared) {
        this.rows = rows;
        this.decimals = decimals;
        this.name = name;
        this.declared = declared;
        role = "column " + Rows.quote(name);
    }

    /** Takes a cell of the current row. */
    void add(int column) {
        Object cell = rows.value(column);
        if (cell instanceof String text) {
            cell = text.strip();
        }
        if (cell.equals("")) {
            values.add(Float.NaN);
        } else if (declared || !decimals.add(cell, role, values)) {
            addText(rows.text(column).strip());
        } else if (Float.isInfinite(values.getFloat(values.size() - 1))) {
            throw rows.error(role + " " + Numbers.fault(rows.cell(column)) + " (write a finite number, or nothing)");
        } else if (firstNumber < 0) {
            firstNumber = rows.line();
            refuseMixture();
        }
    }

    private void addText(String text) {
        int known = vocabulary.texts().size();
        int code = vocabulary.code(
                isBoolean(text) ? text.toLowerCase(Locale.ROOT) : declared ? Numbers.withoutZeroFraction(text) : text);
        coded.set(values.size());
        values.add(code);
        if (code == known && firstWord < 0 && !isBoolean(text) && !Numbers.isMissing(text)) {
            firstWord = rows.line();
            word = text;
            refuseMixture();
        }
        if (code == (declared ? MOST_CODES : MOST_FOUND)) {
            refuseMeasures();
            throw tooMany("over " + code);
        }
    }

    private static boolean isBoolean(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    private void refuseMixture() {
        if (firstNumber >= 0 && firstWord >= 0) {
            throw rows.error(
                    firstWord,
                    role + " " + Numbers.fault(word) + ", but " + rows.place(firstNumber)
                            + " has a number there (correct the cell, or give the column to --categorical or --ignore)");
        }
    }

    private void refuseMeasures() {
        if (!declared
                && vocabulary.texts().stream()
                        .allMatch(text ->
                                Numbers.isMissing(text) || MEASURE.matcher(text).matches())) {
            throw rows.error(
                    firstWord,
                    role + " holds " + Rows.quote(word) + ", which is a date, has a unit or is not finite"
                            + " (write plain numbers, or give the column to --ignore, --categorical or --split-by)");
        }
    }

    private InputException tooMany(String count) {
        return rows.error(
                firstWord,
                role + " holds text with " + count + " different values, such as " + Rows.quote(word)
                        + ", which are too many for categories (leave it out with --ignore, or list the columns to use with --features)");
    }

    /** To be called once, after the last row. Categories are put in an order that does not depend on that of the rows. */
    Column finish() {
        List<String> texts = vocabulary.texts();
        if (!declared && firstWord < 0) {
            recode(text -> isBoolean(text) ? text.equals("true") ? 1 : 0 : Double.NaN);
            return Column.ofNumbers(name);
        }
        refuseMeasures();
        if (!declared && texts.size() > Math.max(ALWAYS_FEW, coded.cardinality() / 2)) {
            throw tooMany(Integer.toString(texts.size()));
        }
        Vocabulary sorted = new Vocabulary();
        Numbers.sorted(texts).forEach(sorted::code);
        recode(sorted::code);
        return new Column(name, true, sorted.texts());
    }

    private void recode(ToDoubleFunction<String> value) {
        double[] table = vocabulary.texts().stream().mapToDouble(value).toArray();
        coded.stream().forEach(row -> values.set(row, (float) table[(int) values.getFloat(row)]));
    }

    /** A finished column's cell. Rows past the table's last are empty. */
    float get(int row) {
        return row < values.size() ? values.getFloat(row) : Float.NaN;
    }
}
