package io.gyre.graph.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The bytes of NumPy's files. */
final class NumpyFiles {
    private NumpyFiles() {}

    static String header(String type, boolean fortran, String shape) {
        return "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
                .formatted(type, fortran ? "True" : "False", shape);
    }

    static byte[] npy(int version, String header, byte[] data) {
        byte[] text = header.getBytes(UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate((version == 1 ? 10 : 12) + text.length + data.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', (byte) version, 0})
                .putShort((short) text.length);
        return bytes.position(bytes.position() + (version == 1 ? 0 : 2))
                .put(text)
                .put(data)
                .array();
    }

    static byte[] doubles(boolean fortran, String shape, double... values) {
        ByteBuffer data = ByteBuffer.allocate(values.length * Double.BYTES);
        data.asDoubleBuffer().put(values);
        return npy(1, header(">f8", fortran, shape), data.array());
    }

    /** A scalar of bytes. */
    static byte[] text(String text) {
        return npy(1, header("|S" + text.length(), false, "()"), text.getBytes(UTF_8));
    }

    static byte[] unicode(String... texts) {
        String padded = Stream.of(texts)
                .map(text -> text + "\0".repeat(8 - text.length()))
                .collect(Collectors.joining());
        return npy(1, header("<U8", false, "(" + texts.length + ",)"), padded.getBytes(StandardCharsets.UTF_32LE));
    }

    static byte[] npz(Map<String, byte[]> arrays, boolean stored) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> array : arrays.entrySet()) {
                ZipEntry entry = new ZipEntry(array.getKey() + ".npy");
                entry.setTime(1L << 40);
                if (stored) {
                    CRC32 crc = new CRC32();
                    crc.update(array.getValue());
                    entry.setMethod(ZipEntry.STORED);
                    entry.setSize(array.getValue().length);
                    entry.setCrc(crc.getValue());
                }
                zip.putNextEntry(entry);
                zip.write(array.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
