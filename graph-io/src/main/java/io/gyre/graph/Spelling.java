package io.gyre.graph;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Values as people type them in a command. */
public final class Spelling {
    private Spelling() {}

    /** {@code roc-auc} for {@code ROC_AUC}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A list has commas between its entries, and a number no exponent. */
    public static String ofValue(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(Spelling::ofValue).collect(Collectors.joining(","));
            case Enum<?> constant -> of(constant);
            case Double number
            when Double.isFinite(number) ->
                BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
            default -> value.toString();
        };
    }
}
