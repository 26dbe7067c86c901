package io.gyre.graph.format;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rows whose columns have names, which come as row 0, and whose cells are Java values. */
abstract class TypedRows extends Rows {
    private long row = -1;

    abstract List<String> names();

    /** Moves to the next row below the names. */
    abstract boolean advance();

    /** Null for an empty cell. */
    abstract @Nullable Object stored(int column);

    @Override
    final boolean next() {
        return ++row == 0 || advance();
    }

    @Override
    final long line() {
        return row;
    }

    @Override
    final int filledWidth() {
        return names().size();
    }

    @Override
    final boolean isTyped() {
        return true;
    }

    @Override
    final Object value(int column) {
        Object value = row == 0 ? names().get(column) : stored(column);
        return switch (value) {
            case null -> "";
            case Number number -> Double.isNaN(number.doubleValue()) ? "" : number;
            case String _, Boolean _ -> value;
            case CharSequence _, Character _, Enum<?> _, Temporal _, UUID _ -> value.toString();
            default ->
                throw error(
                        "column " + quote(names().get(column))
                                + " holds neither numbers, text, booleans nor dates (flatten it, or leave it out with --ignore)");
        };
    }

    /** A whole number reads the same whatever its type, as pandas turns integers into floats to make room for a null. */
    @Override
    final String cell(int column) {
        Object value = value(column);
        return switch (value) {
            case BigDecimal decimal -> decimal.stripTrailingZeros().toPlainString();
            case Number number
            when (number instanceof Double || number instanceof Float)
                    && number.doubleValue() == (double) number.longValue() -> Long.toString(number.longValue());
            default -> value.toString();
        };
    }
}
