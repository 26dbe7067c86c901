package io.gyre.graph.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Writes NumPy's {@code .npy} format, version 1. */
public final class Npy {
    private static final byte[] MAGIC_AND_VERSION = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
    /** A multiple of 64, as the format asks, with room for any shape. */
    private static final int HEADER_BYTES = 128;

    private static final int BLOCK_VALUES = 1 << 16;

    private Npy() {}

    /** Writes the first {@code rows * columns} values as a row-major matrix of 32-bit floats. */
    public static void write(Path target, float[] values, int rows, int columns) {
        if (rows < 0 || columns < 0 || (long) rows * columns > values.length) {
            throw new IllegalArgumentException(
                    values.length + " values do not fill a matrix of " + rows + " x " + columns);
        }
        OutputFile.write(target, out -> {
            out.write(header(rows, columns));
            ByteBuffer block = ByteBuffer.allocate(BLOCK_VALUES * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            for (int done = 0; done < rows * columns; ) {
                int count = Math.min(BLOCK_VALUES, rows * columns - done);
                block.asFloatBuffer().put(values, done, count);
                out.write(block.array(), 0, count * Float.BYTES);
                done += count;
            }
        });
    }

    private static byte[] header(int rows, int columns) {
        int length = HEADER_BYTES - MAGIC_AND_VERSION.length - Short.BYTES;
        String description = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
        return ByteBuffer.allocate(HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC_AND_VERSION)
                .putShort((short) length)
                .put((description + " ".repeat(length - description.length() - 1) + "\n").getBytes(US_ASCII))
                .array();
    }
}
