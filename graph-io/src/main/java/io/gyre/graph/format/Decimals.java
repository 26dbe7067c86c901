package io.gyre.graph.format;

import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions.Decimal;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one table, which all have a decimal point or all a decimal comma, and may group their thousands.
 * The first number that can be read in only one way decides. Those before it, such as 1,234, wait for that.
 */
final class Decimals {
    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", "\\.");
    private static final Pattern GROUPING = Pattern.compile("[^\\d.eE+-]");

    /** A cell that holds its value with a decimal point, if that is what the table has. */
    private record Waiting(FloatArrayList values, int index, float withComma) {}

    private final Rows rows;
    private final List<Waiting> waiting = new ArrayList<>();
    private @Nullable Decimal mark;
    private String evidence = "--decimal says so";
    private @Nullable InputException doubt;

    Decimals(Rows rows, @Nullable Decimal given) {
        this.rows = rows;
        mark = given;
    }

    private static Pattern spelling(String mark, String group) {
        return Pattern.compile("[+\\-\u2212]?+([1-9]\\d{0,2}+([" + group + "' \u2019\u00A0\u202F]\\d{3})++|\\d*+)("
                + mark + "\\d*+)?+([eE][+-]?+\\d++)?+");
    }

    /** Appends a cell's value, which may be infinite; or returns false, if it is not a number. */
    boolean add(Object cell, String role, FloatArrayList values) {
        if (!(cell instanceof String text)) {
            return cell instanceof Number number && values.add(number.floatValue());
        }
        double plain = Numbers.parse(text);
        if (!Double.isNaN(plain) && (mark == Decimal.POINT || text.indexOf('.') < 0)) {
            return values.add((float) plain);
        }
        double own = mark == null ? Double.NaN : parse(text, mark);
        return Double.isNaN(own) ? addUnsure(text, role, values) : values.add((float) own);
    }

    private boolean addUnsure(String text, String role, FloatArrayList values) {
        double withPoint = parse(text, Decimal.POINT);
        double withComma = parse(text, Decimal.COMMA);
        if (Double.isNaN(withPoint) && Double.isNaN(withComma)) {
            return false;
        }
        if (mark != null) {
            throw rows.error(role + " holds " + Rows.quote(text) + ", but the table has decimal "
                    + (mark == Decimal.POINT ? "points" : "commas") + ": " + evidence + " (write all numbers one way)");
        }
        if (Double.isNaN(withPoint) || Double.isNaN(withComma)) {
            mark = Double.isNaN(withComma) ? Decimal.POINT : Decimal.COMMA;
            evidence = rows.place(rows.line()) + " has " + Rows.quote(text);
        } else if (withPoint != withComma) {
            waiting.add(new Waiting(values, values.size(), (float) withComma));
            if (doubt == null && (text.contains(",") || rows.suggestsDecimalCommas())) {
                doubt = rows.error(
                        role + " holds " + Rows.quote(text)
                                + ", and no number shows whether that has decimals or thousands (use --decimal point or --decimal comma)");
            }
        }
        return values.add((float) (Double.isNaN(withPoint) ? withComma : withPoint));
    }

    /** To be called after the last row. */
    void settle() {
        if (mark == null && doubt != null) {
            throw doubt;
        }
        if (mark == Decimal.COMMA) {
            waiting.forEach(cell -> cell.values.set(cell.index, cell.withComma));
        }
    }

    private static double parse(String text, Decimal mark) {
        if (mark == Decimal.COMMA && text.indexOf('.') < 0) {
            double ungrouped = Numbers.parse(text.replace(',', '.'));
            if (!Double.isNaN(ungrouped)) {
                return ungrouped;
            }
        }
        if (!Numbers.mayStartNumber(text)
                || !(mark == Decimal.POINT ? WITH_POINT : WITH_COMMA)
                        .matcher(text)
                        .matches()) {
            return Double.NaN;
        }
        String pointed = mark == Decimal.POINT ? text : text.replace(".", "").replace(',', '.');
        return Numbers.parse(GROUPING.matcher(pointed.replace('\u2212', '-')).replaceAll(""));
    }
}
