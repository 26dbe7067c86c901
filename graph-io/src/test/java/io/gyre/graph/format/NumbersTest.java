package io.gyre.graph.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @Property(seed = "1", tries = 2000)
    void agreesWithTheJdk(
            @ForAll long digits,
            @ForAll @IntRange(max = 60) int shift,
            @ForAll @IntRange(min = -3, max = 20) int scale) {
        BigDecimal value = BigDecimal.valueOf(digits >> shift, scale);
        assertEquals(Double.parseDouble(value.toString()), Numbers.parse(value.toString()));
        assertEquals(Double.parseDouble(value.toString()), Numbers.parse(value.toPlainString()));
    }

    @Property(seed = "1", tries = 5000)
    void aNumberIsWhatBigDecimalReads(
            @ForAll @Chars({'0', '7', '.', '+', '-', 'e', 'E'}) @StringLength(max = 7) String text) {
        double expected;
        try {
            expected = new BigDecimal(text).doubleValue();
        } catch (NumberFormatException _) {
            expected = Double.NaN;
        }
        // BigDecimal has no negative zero.
        assertEquals(expected + 0.0, Numbers.parse(text) + 0.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                ".",
                "-.",
                "3d",
                "1f",
                "0x1p3",
                "1.2.3",
                "1,5",
                "1e",
                "1e+",
                "e5",
                ".e5",
                "1e5.0",
                "+-1",
                " 1",
                "\u0661",
                "Infinity",
                "NaN",
                "1 2"
            })
    void readsNothingElseAsANumber(String text) {
        assertFalse(Numbers.isNumber(text));
    }
}
