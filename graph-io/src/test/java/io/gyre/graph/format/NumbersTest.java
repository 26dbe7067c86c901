package io.gyre.graph.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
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

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "-.", "3d", "1f", "0x1p3", "1.2.3", "1,5", "1e", "Infinity", "NaN", "1 2"})
    void readsNothingElseAsANumber(String text) {
        assertFalse(Numbers.isNumber(text));
    }
}
