package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.ids;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PyArrow wrote the files. */
class ParquetTest {
    private static final LoadOptions OPTIONS = LoadOptions.defaults()
            .withDirected(true)
            .withWeighted(true)
            .withSplitBy("opened")
            .withIgnore(List.of("tags"));

    @TempDir
    Path folder;

    private static Path file(String name) throws URISyntaxException {
        return Path.of(ParquetTest.class.getResource("/parquet/" + name).toURI());
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4"})
    void givesWhatTheSameTablesDoAsText(String codec) throws IOException, URISyntaxException {
        write(folder.resolve("edges.csv"), "source,target,weight\n7,3,0.5\n18446744073709551615,3,2\n4000000000,7,1\n");
        write(folder.resolve("nodes.csv"), """
                id,label,amount,visits,risk.score,vip,town,opened,tags
                7,1,12.5,1,0.1,true,Oslo,2026-03-01,
                18446744073709551615,0,,4000000000,,false,Zürich,2026-01-01,
                3,,-3.25,3,0.5,,,,
                4000000000,0,1000,,2,true,Oslo,2026-02-01,
                """);
        Dataset expected = Datasets.open(folder, OPTIONS);
        Dataset actual = Datasets.tables(file("edges-" + codec + ".parquet"), file("nodes.parquet"), OPTIONS);
        assertEquals(ids(expected), ids(actual));
        assertEquals(entries(expected), entries(actual));
        assertEquals(expected.roles(), actual.roles());
        assertEquals(expected.features().kinds(), actual.features().kinds());
        assertArrayEquals(expected.features().values(), actual.features().values());
        assertEquals(List.of("0", "1"), actual.labels().names());
        assertArrayEquals(new int[] {1}, actual.split().orElseThrow().train());
        assertArrayEquals(new int[] {0}, actual.split().orElseThrow().test());
    }

    @Test
    void partsAreMatchedByNameAndTheirFoldersAreColumns() throws IOException, URISyntaxException {
        Path edges = write(folder.resolve("edges.csv"), "a,d\n");
        Dataset data = Datasets.tables(edges, file("parts"), LoadOptions.defaults());
        assertEquals(List.of("a", "b", "c", "d"), ids(data));
        assertEquals(
                List.of("New York", "Oslo"), data.features().kinds().getLast().categories());
        assertArrayEquals(
                new float[] {1, 0, 2, 0, 3.5f, 1, 4, Float.NaN}, data.features().values());
    }

    @Test
    void aFolderOfPartsIsAnEdgeListUntilOneDoesNotFit() throws IOException, URISyntaxException {
        Files.copy(file("edges-zstd.parquet"), folder.resolve("000000_0"));
        Files.copy(file("edges-lz4.parquet"), folder.resolve("000001_0"));
        LoadOptions options = LoadOptions.defaults().withDirected(true).withWeighted(true);
        assertEquals("7>3:1.0 18446744073709551615>3:4.0 4000000000>7:2.0", entries(Datasets.open(folder, options)));
        Files.copy(file("nodes.parquet"), folder.resolve("000002_0"));
        assertRefused(() -> Datasets.open(folder, options), "000002_0", "the same columns");
        write(folder.resolve("000002_0"), "source,target\n1,2\n");
        assertRefused(() -> Datasets.open(folder, options), "000002_0", "cannot be read as Parquet");
    }

    @Test
    void whatCannotBeReadIsRefusedByName() throws URISyntaxException {
        Path edges = file("edges-none.parquet");
        assertRefused(
                () -> Datasets.tables(edges, file("nodes.parquet"), OPTIONS.withIgnore(List.of())),
                "row 1",
                "\"tags\"",
                "--ignore");
        assertRefused(
                () -> Datasets.tables(edges, file("parts"), LoadOptions.defaults()),
                "row 1: node \"7\" is not in parts");
        assertRefused(() -> Datasets.open(file("edges-brotli.parquet")), "BROTLI", "Snappy");
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException, URISyntaxException {
        byte[] whole = Files.readAllBytes(file("edges-snappy.parquet"));
        for (int length : new SplittableRandom(1).ints(30, 0, whole.length).toArray()) {
            Path cut = Files.write(folder.resolve(length + ".parquet"), Arrays.copyOf(whole, length));
            assertRefused(() -> Datasets.open(cut), length + ".parquet", "cannot be read as Parquet");
        }
    }
}
