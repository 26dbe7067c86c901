package io.gyre.graph.stored;

import io.gyre.graph.Features;
import io.gyre.graph.output.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Writes one of Gyre's binary files, all little-endian: 8 bytes that name its kind, a 64-bit version, and then sections. A
 * section is its length in 64 bits, its bytes, zeros up to a multiple of 8, and the CRC-32C of those three in 64 bits.
 */
public final class SectionWriter {
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final OutputStream out;
    private final ByteBuffer block = ByteBuffer.allocate(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();

    private SectionWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes the file whole or not at all. */
    public static void write(Path file, String kind, int version, Consumer<SectionWriter> content) {
        OutputFile.write(file, out -> {
            SectionWriter writer = new SectionWriter(out);
            writer.block.put(kind.getBytes(StandardCharsets.US_ASCII)).putLong(version);
            writer.flush();
            content.accept(writer);
        });
    }

    public void ints(int... values) {
        section(Integer.BYTES * (long) values.length, () -> {
            for (int value : values) {
                room().putInt(value);
            }
        });
    }

    public void floats(float[] values) {
        section(Float.BYTES * (long) values.length, () -> put(values));
    }

    /** One section, of all rows. */
    public void floats(Features features) {
        float[] row = new float[features.columns()];
        section(
                Float.BYTES * (long) features.rows() * row.length,
                () -> IntStream.range(0, features.rows()).forEach(node -> {
                    features.read(node, row);
                    put(row);
                }));
    }

    public void texts(List<String> texts) {
        texts(texts.size(), texts::get);
    }

    /** Two sections: where each text ends, in 64 bits, and their UTF-8. */
    public void texts(int count, IntFunction<String> text) {
        IntFunction<byte[]> encoded = index -> text.apply(index).getBytes(StandardCharsets.UTF_8);
        long[] end = new long[1];
        section(
                Long.BYTES * (long) count,
                () -> IntStream.range(0, count).forEach(index -> {
                    end[0] += encoded.apply(index).length;
                    room().putLong(end[0]);
                }));
        section(
                end[0],
                () -> IntStream.range(0, count).forEach(index -> {
                    for (byte unit : encoded.apply(index)) {
                        room().put(unit);
                    }
                }));
    }

    private void put(float[] values) {
        for (float value : values) {
            room().putFloat(value);
        }
    }

    private void section(long bytes, Runnable content) {
        checksum.reset();
        block.putLong(bytes);
        content.run();
        room().put(new byte[Math.floorMod(-bytes, Long.BYTES)]);
        flush();
        block.putLong(checksum.getValue());
        flush();
    }

    private ByteBuffer room() {
        if (block.remaining() < Long.BYTES) {
            flush();
        }
        return block;
    }

    private void flush() {
        checksum.update(block.array(), 0, block.position());
        try {
            out.write(block.array(), 0, block.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        block.clear();
    }
}
