package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeColumnTest {
    /** A labelled node for each time, and one that has neither. */
    private static Dataset split(String times) {
        TableBuilder table = Datasets.builder(LoadOptions.defaults().withSplitBy("when"));
        String[] cells = times.split("\\|", -1);
        IntStream.range(0, cells.length)
                .forEach(row -> table.node("n" + row, Map.of("when", cells[row], "label", row % 2, "x", 1)));
        return table.node("new", Map.of("x", 2)).build();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1767225605|9|1767225604|10|-1",
                "5,5|1,5|5,25|2|1",
                "2026-10-01|2026-2-1|2026-09-30|2026-09|2025-12-31",
                "2026-01-01T12:00:00.5Z|2026-01-01 12:00+01:00|2026-01-01 12:00:00|2026-01-01 11:30:00 UTC|2026-01-01 9:00",
                "01.10.2026|02.02.2026|30.09.2026|1.9.2026|31.12.2025",
                "10/1/2026 1:00 PM|2/2/2026|10/1/2026 9:00 AM|9/1/2026|12/31/2025",
                "01/10/2026|02/02/2026|30/09/2026|01/09/2026|31/12/2025"
            })
    void theEarliestTrainAndTheLatestTest(String times) {
        Dataset data = split(times);
        Split split = data.split().orElseThrow();
        assertArrayEquals(new int[] {1, 3, 4}, split.train());
        assertArrayEquals(new int[] {2}, split.valid());
        assertArrayEquals(new int[] {0}, split.test());
        assertEquals(List.of("x"), data.features().names());
        String[] cells = times.split("\\|", -1);
        assertNoted(data, "validation starts at " + cells[2] + " and testing at " + cells[0]);
    }

    @Test
    void nodesOfOneTimeStayTogetherAndNoPartIsEmpty() {
        Split split = split("1|2|3|3|3|3|3|3|3|3").split().orElseThrow();
        assertEquals(List.of(1, 1, 8), List.of(split.train().length, split.valid().length, split.test().length));
    }

    @Test
    void whatGivesNoOrderIsRefused() {
        assertRefused(() -> split("01/01/2026|01/02/2026|03/04/2026"), "row 2", "day or the month");
        assertRefused(() -> split("1||3"), "row 2", "is empty");
        assertRefused(() -> split("2026-01-01|2026-02-30|2026-03-01"), "row 2", "\"2026-02-30\"");
        assertRefused(() -> split("1|2|2"), "three different values");
    }
}
