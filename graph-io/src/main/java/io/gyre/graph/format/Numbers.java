package io.gyre.graph.format;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Decimal numbers in text. */
final class Numbers {
    /** Stricter than {@link Double#parseDouble}, which reads "3d" and "1f" as numbers. */
    private static final Pattern DECIMAL = Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?+\\d++)?+");

    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*,[\\d.,]+([eE][+-]?\\d+)?");

    private static final Pattern MISSING = Pattern.compile("(?i)nan|na|<na>|#?n/a|null|none|\\\\N");

    /** A column of whole numbers gains ".0" in pandas as soon as one cell is empty. */
    private static final Pattern ZERO_FRACTION = Pattern.compile("(?<=\\d)\\.0+$");

    /** A double holds this many digits and this power of ten exactly, so that one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private Numbers() {}

    /** The value, or NaN for text that is not a decimal number. */
    static double parse(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() - start > EXACT_DIGITS) {
            return parseAny(text);
        }
        long digits = 0;
        long divisor = 0;
        for (int i = start; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character >= '0' && character <= '9') {
                digits = 10 * digits + (character - '0');
                divisor *= 10;
            } else if (character == '.' && divisor == 0 && i > start) {
                divisor = 1;
            } else {
                return parseAny(text);
            }
        }
        double value = divisor == 0 ? (double) digits : (double) digits / divisor;
        return text.length() == start ? Double.NaN : start == 0 ? value : -value;
    }

    private static double parseAny(String text) {
        return mayStartNumber(text) && DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    static boolean isNumber(String text) {
        return !Double.isNaN(parse(text));
    }

    /** Spares words the patterns. */
    static boolean mayStartNumber(String text) {
        return !text.isEmpty() && !Character.isLetter(text.charAt(0));
    }

    /** Whether programs write this for a number that is missing. Among words it may be one of them. */
    static boolean isMissing(String text) {
        return MISSING.matcher(text).matches();
    }

    static String withoutZeroFraction(String text) {
        return text.contains(".0") && isNumber(text)
                ? ZERO_FRACTION.matcher(text).replaceFirst("")
                : text;
    }

    static boolean isIndex(double value, int largest) {
        return value >= 0 && value <= largest && value == (int) value;
    }

    /** Why the text is not a finite 32-bit number, as the predicate of a sentence. */
    static String fault(String text) {
        if (text.isEmpty()) {
            return "is empty";
        }
        String holds = "holds " + Rows.quote(text);
        if (isNumber(text)) {
            return holds + ", which is too large for a 32-bit float";
        }
        if (NOT_FINITE.matcher(text).matches()) {
            return holds + ", which is not finite";
        }
        return WITH_COMMA.matcher(text).matches()
                ? holds + ", but a number needs a decimal point, not a decimal comma or thousands separators"
                : holds + ", which is not a number";
    }

    /** Names in an order that does not depend on the given one: by value when all are numbers, otherwise as text. */
    static List<String> sorted(List<String> names) {
        record Keyed(double value, String name) {}
        boolean numeric = names.stream().allMatch(Numbers::isNumber);
        return names.stream()
                .map(name -> new Keyed(numeric ? parse(name) : 0, name))
                .sorted(Comparator.comparingDouble(Keyed::value).thenComparing(Keyed::name))
                .map(Keyed::name)
                .toList();
    }
}
