package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.write;
import static io.gyre.graph.format.Sample.vector;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.output.Conversion;
import io.gyre.graph.output.OutputFile;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs this in a heap of 512 MB. The limit on time is there to catch a hang. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest {
    private static final int ROUNDS = 15;

    @TempDir
    Path folder;

    /** Empty if the data is refused, which must be in one line that names it. Any other exception fails the test. */
    private Optional<String> load() {
        try {
            return Optional.of(Sample.contents(Datasets.open(folder)));
        } catch (InputException e) {
            assertTrue(
                    e.getMessage().lines().count() == 1
                            && e.getMessage().contains(folder.getFileName().toString()),
                    e.getMessage());
            return Optional.empty();
        }
    }

    private static boolean hasChecksums(Path file) {
        return file.toString().matches(".*\\.(npz|gyre|gz)");
    }

    /** A list without a count shows no cut between its rows. */
    private static boolean showsEveryCut(Path file) {
        return !file.toString()
                .matches(
                        ".*(\\.edge|\\.indptr|\\.cites|\\.content|edges\\.csv|nodes\\.csv|train\\.csv|\\.mask|g\\.txt)");
    }

    private void damageEachFile(long seed) throws IOException {
        String whole = load().orElseThrow();
        SplittableRandom random = new SplittableRandom(seed);
        for (Path file : Sample.files(folder)) {
            byte[] bytes = Files.readAllBytes(file);
            for (int round = 0; round < ROUNDS; round++) {
                int place = random.nextInt(bytes.length);

                rewrite(file, Arrays.copyOf(bytes, place));
                assertTrue(load().map(whole::equals).orElse(true) || !showsEveryCut(file), file + " cut at " + place);
                byte[] changed = bytes.clone();
                changed[place] ^= (byte) random.nextInt(1, 256);
                rewrite(file, changed);
                assertTrue(
                        load().map(whole::equals).orElse(true) || !hasChecksums(file), file + " changed at " + place);
            }
            rewrite(file, bytes);
        }
    }

    /** As a new file, since the old one may still be mapped. */
    private static void rewrite(Path file, byte[] bytes) throws IOException {
        Files.delete(file);
        Files.write(file, bytes);
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void damageIsRefusedWhereverTheFormatShowsIt(Sample sample) throws IOException {
        sample.writeTo(folder);
        damageEachFile(1);
        Sample.gzipAll(folder);
        damageEachFile(2);
    }

    private Path copyParquet(String codec) throws IOException, URISyntaxException {
        return Files.copy(
                Path.of(DamageTest.class
                        .getResource("/parquet/edges-" + codec + ".parquet")
                        .toURI()),
                folder.resolve("edges.parquet"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4"})
    void damagedParquetNeitherHangsNorCrashes(String codec) throws IOException, URISyntaxException {
        copyParquet(codec);
        for (int seed = 0; seed < 10; seed++) {
            damageEachFile(seed);
        }
    }

    @Test
    void aParquetPageThatRunsPastItsColumnIsRefused() throws IOException, URISyntaxException {
        Path file = copyParquet("none");
        byte[] bytes = Files.readAllBytes(file);
        // In the header of a page.
        bytes[64] ^= 0x40;
        rewrite(file, bytes);
        assertRefused(() -> Datasets.open(folder), "cannot be read as Parquet");
    }

    @Test
    void absurdSizesAreRefused() throws IOException {
        assumeTrue(Runtime.getRuntime().maxMemory() <= 512 << 20, "a larger heap would be filled first");
        String banner = "%%MatrixMarket matrix coordinate pattern general\n";
        Map<String, String> texts = Map.of(
                "a.mtx", banner + "2000000000 2000000000 1\n1 2\n",
                "b.mtx", banner + "2 2 2000000000\n1 2\n",
                "c.mtx", banner + "99999999999 99999999999 1\n1 2\n",
                "a.graph", "2000000000 1\n2\n1\n",
                "b.graph", "2 2000000000\n2\n1\n",
                "c.graph", "2 1 111 2147483000\n2\n1\n",
                "a.txt", "# Nodes: 2 Edges: 999999999999\n1 2\n");
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = write(folder.resolve(text.getKey()), text.getValue());
            assertRefused(() -> Datasets.open(file), text.getKey());
        }
        Path npz = folder.resolve("g.npz");
        for (Map<String, byte[]> members : List.of(
                Map.of("src_li", vector(2e9), "dst_li", vector(0)),
                Map.of("src_li", NumpyFiles.doubles(false, "(2000000000,)", 1), "dst_li", vector(0)),
                Map.of(
                        "format",
                        NumpyFiles.text("coo"),
                        "shape",
                        vector(2e9, 2e9),
                        "data",
                        vector(1),
                        "row",
                        vector(0),
                        "col",
                        vector(1)),
                Map.of(
                        "adj_shape",
                        vector(2e9, 2e9),
                        "adj_data",
                        vector(1),
                        "adj_indices",
                        vector(0),
                        "adj_indptr",
                        vector(0, 1)))) {
            Sample.npz(npz, members);
            assertRefused(() -> Datasets.open(npz), "g.npz");
        }
        OutputFile.write(folder.resolve("g.edge"), Conversion.integers(new int[] {0, 2_000_000_000}));
        assertRefused(() -> Datasets.open(folder.resolve("g.edge")), "g.edge");
        Sample.OGB.writeTo(folder.resolve("ogb"));
        write(folder.resolve("ogb/raw/num-node-list.csv"), "2000000000\n");
        assertRefused(() -> Datasets.open(folder.resolve("ogb")), "ogb");
    }
}
