package io.gyre.graph.format;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Decimal numbers in text. */
final class Numbers {
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*,[\\d.,]+([eE][+-]?\\d+)?");

    private static final Pattern MISSING = Pattern.compile("(?i)nan|na|<na>|#?n/a|null|none|\\\\N");

    /** A column of whole numbers gains ".0" in pandas as soon as one cell is empty. */
    private static final Pattern ZERO_FRACTION = Pattern.compile("(?<=\\d)\\.0+$");

    private Numbers() {}

    /** The value, or NaN for text that is not a decimal number. */
    static double parse(String text) {
        return isNumber(text) ? JavaDoubleParser.parseDouble(text) : Double.NaN;
    }

    /** Stricter than Java's parsers, which read "3d" and "1f" as numbers. A pattern would take several times as long. */
    static boolean isNumber(String text) {
        int whole = skip(text, 0, '+', '-');
        int point = skipDigits(text, whole);
        int fraction = skip(text, point, '.', '.');
        int end = skipDigits(text, fraction);
        if (point == whole && end == fraction) {
            return false;
        }
        int sign = skip(text, end, 'e', 'E');
        if (sign == end) {
            return end == text.length();
        }
        int exponent = skip(text, sign, '+', '-');
        return exponent < text.length() && skipDigits(text, exponent) == text.length();
    }

    private static int skip(String text, int at, char either, char or) {
        return at < text.length() && (text.charAt(at) == either || text.charAt(at) == or) ? at + 1 : at;
    }

    private static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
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
        return names.parallelStream()
                .map(name -> new Keyed(numeric ? parse(name) : 0, name))
                .sorted(Comparator.comparingDouble(Keyed::value).thenComparing(Keyed::name))
                .map(Keyed::name)
                .toList();
    }
}
