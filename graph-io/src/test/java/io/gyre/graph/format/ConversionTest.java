package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static io.gyre.graph.Fixtures.write;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.output.Conversion;
import io.gyre.graph.output.OutputFile;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
    private static final LoadOptions FULL =
            LoadOptions.defaults().withDirected(true).withWeighted(true);

    @TempDir
    Path folder;

    private Dataset tables(LoadOptions options) throws IOException {
        write(folder.resolve("in/edges.csv"), "source,target,weight\nzoë,b,0.5\nb,zoë,2\n\"c,d\",b,3\nb,b,1\n");
        write(
                folder.resolve("in/nodes.csv"),
                "id,label,split,x,town\nzoë,yes,train,1.5,Oslo\nb,no,test,,Rome\n\"c,d\",,,-2,\n");
        return Datasets.open(folder.resolve("in"), options);
    }

    @Test
    void bothFormsGiveBackWhatWasRead() throws IOException {
        for (Conversion form : List.of(Conversion.GYRE, Conversion.TABLES)) {
            for (LoadOptions options :
                    List.of(FULL, FULL.withDirected(false), FULL.withWeighted(false), LoadOptions.defaults())) {
                Path out = folder.resolve(form.name());
                form.write(tables(options), out);
                assertEquals(Sample.contents(tables(options)), Sample.contents(Datasets.open(out, options)));
            }
        }
    }

    /** The file of version 1 was written from those tables, directed and weighted. */
    @Test
    void aGraphOfEachFormatVersionStillOpensUnderAnyOptions() throws IOException, URISyntaxException {
        Path stored = Path.of(ConversionTest.class.getResource("/format-1.gyre").toURI());
        for (LoadOptions options : List.of(
                FULL,
                FULL.withDirected(false),
                LoadOptions.defaults(),
                FULL.withFeatures(List.of("TOWN")).withLabelled(false))) {
            assertEquals(Sample.contents(tables(options)), Sample.contents(Datasets.open(stored, options)));
        }
        assertEquals(tables(FULL).roles(), Datasets.open(stored).roles());
        byte[] bytes = Files.readAllBytes(stored);
        bytes[8] = 2;
        Path newer = Files.write(folder.resolve("newer.gyre"), bytes);
        assertRefused(() -> Datasets.open(newer), "newer Gyre");
    }

    @Test
    void whatAFormCannotHoldIsRefused() throws IOException {
        Path file = folder.resolve("g.gyre");
        Conversion.GYRE.write(tables(LoadOptions.defaults()), file);
        assertRefused(() -> Datasets.open(file, FULL), "converted without --directed");
        assertRefused(() -> Datasets.open(file, FULL.withDirected(false)), "converted without --weighted");
        assertRefused(
                () -> Datasets.open(file, LoadOptions.defaults().withIgnore(List.of("x"))), "--ignore", "convert");
        assertRefused(() -> Conversion.INDPTR.write(tables(FULL), file), "no weights");
    }

    @Test
    void largeDataAndMultipleLabelsSurvive() {
        Dataset small = Datasets.open("synthetic:small", LoadOptions.defaults());
        float[] marks = new float[2 * 3000];
        marks[7] = 1;
        Dataset data = Dataset.of(small.graph(), small.features(), new Labels.Multi(marks, List.of("a", "b")));
        Conversion.GYRE.write(data, folder.resolve("g"));
        assertEquals(Sample.contents(data), Sample.contents(Datasets.open(folder.resolve("g"))));
        Conversion.TABLES.write(data, folder.resolve("t"));
        assertEquals(entries(data), entries(Datasets.open(folder.resolve("t"))));
        assertArrayEquals(
                marks,
                Datasets.tables(folder.resolve("t/edges.csv"), folder.resolve("t/labels.csv"), LoadOptions.defaults())
                        .features()
                        .values());
    }

    @Test
    void filesThatBelongTogetherAreAllReplacedOrNone() throws IOException {
        List<Path> files = List.of(write(folder.resolve("a"), "old"), write(folder.resolve("b"), "old"));
        assertRefused(
                () -> OutputFile.writeAll(files, List.of(out -> out.write(1), _ -> {
                    throw new IOException("No space left on device");
                })),
                "b: cannot be written: No space");
        assertEquals(files, Sample.files(folder));
        assertEquals("old", Files.readString(files.getFirst()));
    }
}
