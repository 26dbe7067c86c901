package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.format.NumpyFiles.doubles;
import static io.gyre.graph.format.NumpyFiles.header;
import static io.gyre.graph.format.NumpyFiles.npy;
import static io.gyre.graph.format.NumpyFiles.npz;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.graph.output.Npy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyArrayTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "b1, 02, 1",
        "i1, fe, -2",
        "i2, fffe, -2",
        "i4, fffffffe, -2",
        "i8, fffffffffffffffe, -2",
        "u1, fe, 254",
        "u2, fffe, 65534",
        "u4, ff000000, 4278190080",
        "u8, c000000000000000, 13835058055282163712",
        "f2, be00, -1.5",
        "f4, bfc00000, -1.5",
        "f8, bff8000000000000, -1.5"
    })
    void readsEveryTypeInBothByteOrdersAndAllVersions(String type, String bigEndian, float value) throws IOException {
        byte[] big = HexFormat.of().parseHex(bigEndian);
        byte[] little = new byte[big.length];
        for (int i = 0; i < big.length; i++) {
            little[i] = big[big.length - 1 - i];
        }
        float[] expected = {value};
        for (int version = 1; version <= 3; version++) {
            assertArrayEquals(
                    expected,
                    open(npy(version, header(">" + type, false, "()"), big)).floats());
            assertArrayEquals(
                    expected,
                    open(npy(version, header("<" + type, false, "(1,)"), little))
                            .floats());
        }
    }

    @Test
    void turnsFortranOrderIntoRows() throws IOException {
        assertArrayEquals(
                new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                open(doubles(true, "(2, 3, 2)", 0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11))
                        .integers(0, 11));
    }

    @Test
    void readsTheHeadersOfOtherWriters() throws IOException {
        String header = "{\"shape\":(2L,1L),\"fortran_order\":False,\"descr\":\"|u1\"}";
        assertEquals(List.of(2, 1), open(npy(1, header, new byte[2])).shape());
    }

    @Test
    void readsWhatIsWrittenAcrossBlocks() {
        float[] values = new float[10_007 * 7];
        for (int i = 0; i < values.length; i++) {
            values[i] = i / 3f;
        }
        Npy.write(folder.resolve("a.npy"), values, 10_007, 7);
        assertArrayEquals(values, NpyArray.open(folder.resolve("a.npy")).floats());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "|O; (1,); pickled Python objects",
                "<U2; (1,); \"U2\"",
                "<c8; (1,); \"c8\"",
                "<i8; (2,); needs 16 bytes, but there are 8",
                "<i4; (1,); needs 4 bytes, but there are 8",
                "<i8; (1073741824, 1073741824, 16); needs 147573952589676412928 bytes",
                "<i8; (99999999999999999999,); under 2^31",
                "<i8; (-1,); no valid shape"
            })
    void refusesAHeaderThatDoesNotFit(String type, String shape, String cause) {
        assertRefused(
                () -> open(npy(1, header(type, false, shape), new byte[8])).floats(), "a.npy", cause);
    }

    @Test
    void refusesWhatIsNoPlainArray() {
        assertRefused(() -> open(npy(1, "{'descr': [('a', '<i4')]}", new byte[0])), "named fields");
        assertRefused(() -> open(npy(4, "", new byte[0])), "version 4.0");
        byte[] bytes = npy(2, header("<i8", false, "()"), new byte[8]);
        for (int length = 0; length < bytes.length; length++) {
            byte[] cut = Arrays.copyOf(bytes, length);
            assertRefused(() -> open(cut), "a.npy");
        }
        Arrays.fill(bytes, 8, 12, (byte) -1);
        assertRefused(() -> open(bytes), "4294967295 bytes long");
    }

    @Test
    void refusesValuesByPosition() throws IOException {
        NpyArray array = open(doubles(true, "(2, 2)", 0, 1e39, 0, 0));
        assertRefused(array::floats, "element [1, 0] is 1.0E39", "32-bit float");
        assertRefused(() -> open(doubles(false, "(1,)", Double.NaN)).floats(), "element [0] is NaN");
        assertRefused(() -> open(doubles(false, "(1,)", 0.5)).integers(0, 9), "is 0.5", "from 0 to 9");
        byte[] wrapsToOne = HexFormat.of().parseHex("0000000100000001");
        assertRefused(
                () -> open(npy(1, header(">i8", false, "(1,)"), wrapsToOne)).integers(0, 9), "is 4294967297");
    }

    @Test
    void readsAnArchiveWithSoManyMembersThatItIsZip64() throws IOException {
        Map<String, byte[]> arrays = new HashMap<>(Map.of("a", doubles(false, "()", 7)));
        for (int i = 0; i < 1 << 16; i++) {
            arrays.put("other" + i, new byte[0]);
        }
        assertArrayEquals(new float[] {7}, member(npz(arrays, true)));
    }

    @ParameterizedTest
    @ValueSource(bytes = {0x40, 0x7f})
    void aChangedValueIsDamageWhetherItIsValidOrNot(byte exponent) throws IOException {
        byte[] bytes = npz(Map.of("a", doubles(false, "()", 1)), true);
        bytes[directory(bytes) - Double.BYTES] = exponent;
        assertRefused(() -> member(bytes), "a.npz member a", "damaged");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesADirectoryThatBacksAnAbsurdHeader(boolean stored) throws IOException {
        byte[] array = npy(1, header("|u1", false, "(2000000000,)"), new byte[0]);
        byte[] bytes = npz(Map.of("a", array), stored);
        ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(directory(bytes) + 24, array.length + 2_000_000_000);
        assertRefused(() -> member(bytes), "a.npz member a", "more than the archive can hold");
    }

    private static int directory(byte[] zip) {
        return new String(zip, ISO_8859_1).lastIndexOf("PK\1\2");
    }

    private float[] member(byte[] zip) throws IOException {
        return Npz.read(
                Files.write(folder.resolve("a.npz"), zip), npz -> npz.array("a").floats());
    }

    private NpyArray open(byte[] bytes) throws IOException {
        return NpyArray.open(Files.write(folder.resolve("a.npy"), bytes));
    }
}
