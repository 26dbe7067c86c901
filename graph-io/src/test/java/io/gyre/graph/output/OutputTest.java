package io.gyre.graph.output;

import static io.gyre.graph.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @TempDir
    Path folder;

    @Test
    void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("result"), "old");
        assertRefused(
                () -> OutputFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }),
                file.toString(),
                "No space left");
        assertThrows(
                IllegalStateException.class,
                () -> Csv.write(file, List.of("id"), 1, _ -> {
                    throw new IllegalStateException();
                }));
        assertEquals("old", Files.readString(file));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(file), files.toList());
        }
    }

    @Test
    void createsFoldersFollowsLinksAndGivesOrdinaryPermissions() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path file = folder.resolve("runs/first/result");
        OutputFile.write(file, out -> out.write('a'));
        OutputFile.write(Files.createSymbolicLink(folder.resolve("latest"), file), out -> out.write('b'));
        assertEquals("b", Files.readString(file));
        assertEquals(
                Files.getPosixFilePermissions(Files.createFile(folder.resolve("plain"))),
                Files.getPosixFilePermissions(file));
        assertRefused(() -> OutputFile.write(folder, out -> out.write('c')), "a folder");
        assertRefused(() -> OutputFile.write(file.resolve("inside"), out -> out.write('c')), "not a folder");
    }

    @Test
    void textStaysText() throws IOException {
        Object[][] rows = {
            {"=1+1", -0.5f}, {"-5", 3}, {"a,\"b\"", "@x"}, {" é ", "x;=1"}, {"two\nlines", "\r1"}, {"", "-"}
        };
        Path file = folder.resolve("result.csv");
        Csv.write(file, List.of("id", "+score"), rows.length, row -> rows[row]);
        assertEquals(
                List.of(
                        "id,'+score",
                        "'=1+1,-0.5",
                        "-5,3",
                        "\"a,\"\"b\"\"\",'@x",
                        " é ,\"x;=1\"",
                        "\"two",
                        "lines\",\"'\r1\"",
                        ",'-",
                        ""),
                List.of(Files.readString(file).split("\n", -1)));
    }

    @Test
    void writesWideRowsAndLongCells() throws IOException {
        List<String> header = IntStream.range(0, 4000)
                .mapToObj(column -> column == 0 ? "x".repeat(9000) : "c" + column)
                .toList();
        Path file = folder.resolve("wide.csv");
        Csv.write(file, header, 0, _ -> new Object[0]);
        assertEquals(String.join(",", header) + "\n", Files.readString(file));
    }

    @Test
    void writesTheStartOfAnArrayAsNpy() throws IOException {
        float[] values = new float[150_000];
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
        }
        Path file = folder.resolve("result.npy");
        Npy.write(file, values, 20_001, 7);
        byte[] bytes = Files.readAllBytes(file);
        assertEquals(
                "\u0093NUMPY\1\0v\0"
                        + "%-117s".formatted("{'descr': '<f4', 'fortran_order': False, 'shape': (20001, 7), }") + "\n",
                new String(bytes, 0, 128, StandardCharsets.ISO_8859_1));
        float[] written = new float[(bytes.length - 128) / Float.BYTES];
        ByteBuffer.wrap(bytes)
                .position(128)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(written);
        assertArrayEquals(Arrays.copyOf(values, 20_001 * 7), written);
    }
}
