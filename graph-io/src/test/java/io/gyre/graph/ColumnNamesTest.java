package io.gyre.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ColumnNamesTest {
    @Test
    void caseDecidesOnlyBetweenLikeNamesAndADoubtIsRefused() {
        ColumnNames names = new ColumnNames(List.of("Age", "Amount", "AMOUNT"));
        assertEquals(OptionalInt.of(0), names.find("age", "data"));
        assertEquals(OptionalInt.of(2), names.find("AMOUNT", "data"));
        assertEquals(OptionalInt.empty(), names.find("town", "data"));
        assertThrows(InputException.class, () -> names.find("amount", "data"));
    }
}
