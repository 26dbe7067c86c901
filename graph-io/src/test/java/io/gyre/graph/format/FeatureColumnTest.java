package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertNoted;
import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Column;
import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Features;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.LoadOptions.Decimal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the cells of a node table are read as. In the tables here, a slash ends a line. */
class FeatureColumnTest {
    private static final float EMPTY = Float.NaN;

    @TempDir
    Path folder;

    private Dataset open(String nodes, LoadOptions options) throws IOException {
        write(folder.resolve("edges.csv"), "source,target\n");
        write(folder.resolve("nodes.csv"), nodes.replace("/", "\r\n"));
        return Datasets.open(folder, options);
    }

    private Features read(String nodes) throws IOException {
        return open(nodes, LoadOptions.defaults()).features();
    }

    private static String column(int rows, IntFunction<String> cell) {
        return IntStream.range(0, rows)
                .mapToObj(row -> "/n" + row + "," + cell.apply(row))
                .collect(Collectors.joining("", "id,x", ""));
    }

    @Test
    void textBecomesSortedCategoriesAndMarksAreEmptyOnlyAmongNumbers() throws IOException {
        Features features = read("id,area,x,vip/a,NA,NA,TRUE/b,EU,2,false/c,,null,/d,NA,,True");
        assertEquals(
                List.of(new Column("area", true, List.of("EU", "NA")), Column.ofNumbers("x"), Column.ofNumbers("vip")),
                features.kinds());
        assertArrayEquals(new float[] {1, EMPTY, 1, 0, 2, 0, EMPTY, EMPTY, EMPTY, 1, EMPTY, 1}, features.values());
        assertArrayEquals(new int[] {1, 3, 1}, features.emptyCells());
    }

    @Test
    void optionsMarkCodesAndLeaveColumnsOut() throws IOException {
        String nodes = "id,zip,note,x/a,10.0,2026-01-01,1/b,9,5,2/c,10,x,3";
        LoadOptions options =
                LoadOptions.defaults().withCategorical(List.of("ZIP")).withIgnore(List.of("note"));
        Dataset data = open(nodes, options);
        assertEquals(
                new Column("zip", true, List.of("9", "10")),
                data.features().kinds().getFirst());
        assertArrayEquals(new float[] {1, 1, 0, 2, 1, 3}, data.features().values());
        assertEquals(
                List.of(Dataset.Use.ID, Dataset.Use.FEATURE, Dataset.Use.UNUSED, Dataset.Use.FEATURE),
                data.roles().stream().map(Dataset.Role::use).toList());
        assertRefused(() -> open(nodes, options.withIgnore(List.of("notes"))), "no column \"notes\"", "--ignore");
        assertRefused(() -> open(nodes, options.withCategorical(List.of("zap"))), "no column \"zap\"", "--categorical");
    }

    @Test
    void textWithManyValuesIsRefusedByName() throws IOException {
        assertEquals(
                20,
                read(column(20, row -> "t" + row))
                        .kinds()
                        .getFirst()
                        .categories()
                        .size());
        assertEquals(
                256,
                read(column(512, row -> "t" + row / 2))
                        .kinds()
                        .getFirst()
                        .categories()
                        .size());
        assertRefused(() -> read(column(21, row -> "t" + row)), "column \"x\"", "21 different", "--ignore");
        assertRefused(() -> read(column(9000, row -> "t" + row % 257)), "column \"x\"", "over 256", "--ignore");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;x;y/a;1234,5;-1,125/b;1000;0,25",
                "id;y;x/a;-1,125;1.234,5/b;0,25;1.000",
                "id;y;x/a;\u22121,125;1\u00A0234,50/b;2,5E-1;1\u202F000",
                "id,y,x/a,-1.125,\"1,234.5\"/b,.25,\"1,000\"",
                "id,y,x/a,\"-1,125\",\"1234,5\"/b,\"0,25\",1000",
                "id;y;x/a;-1.125;1'234.5/b;0.25;1'000",
                "id\ty\tx/a\t-1,125\t1234,5/b\t0,25\t1e3",
                "sep=;/id;x;y/a;1234,5;-1,125/b;1000;0,25",
                "Accounts in March;;/exported today;;/;;/ID;X;Y/a;1234,5;-1,125/;;/b;1000;0,25"
            })
    void everySpellingGivesTheSameNumbers(String nodes) throws IOException {
        assertArrayEquals(
                new float[] {1234.5f, -1.125f, 1000, 0.25f},
                open(nodes, LoadOptions.defaults().withFeatures(List.of("x", "y")))
                        .features()
                        .values());
    }

    @Test
    void aTitleIsNoted() throws IOException {
        assertNoted(open("Accounts/id,x/a,1", LoadOptions.defaults()), "\"Accounts\" above the header on line 2");
    }

    @Test
    void anOptionSettlesWhatTheNumbersDoNot() throws IOException {
        for (Decimal mark : Decimal.values()) {
            assertArrayEquals(
                    mark == Decimal.POINT ? new float[] {1234, 2.5f} : new float[] {1.234f, 2500},
                    open("id;x/a;1,234/b;2.500", LoadOptions.defaults().withDecimal(mark))
                            .features()
                            .values());
        }
        assertArrayEquals(new float[] {1.234f}, read("id,x/a,1.234").values());
    }

    @Test
    void randomNumbersSurviveEveryLocale() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        double[] values = random.doubles(300, -3, 9)
                .map(power -> Math.rint(Math.pow(10, power) * 8) / (random.nextBoolean() ? 8 : -8))
                .toArray();
        for (Locale locale : List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH"))) {
            float[] read = read(column(values.length, row -> String.format(locale, "\"%,.3f\"", values[row])))
                    .values();
            IntStream.range(0, values.length)
                    .forEach(row -> assertEquals((float) values[row], read[row], locale.toString()));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id;x/a;7/b;1,234|line 3|--decimal",
                "id;x/a;1.234|line 2|--decimal",
                "id;x/a;1,5/b;2.5|line 3|line 2 has",
                "id,x/a,1/b,12O|line 3|line 2 has a number",
                "id,x/a,#VALUE!/b,2|line 2|line 3 has a number",
                "id,x/a,1/b,-inf|line 3|not finite",
                "id,x/a,Infinity/b,|line 2|not finite",
                "id,x/a,1/b,1e999|line 3|too large",
                "id,x/a,$5.00/b,$7|line 2|has a unit",
                "id,x/a,5%|line 2|has a unit",
                "id,x/a,2026-01-31|line 2|--split-by"
            })
    void whatCouldBeMisreadIsRefusedByLineAndColumn(String nodes, String line, String cause) {
        assertRefused(() -> read(nodes), line + ":", "column \"x\"", cause);
    }
}
