package io.gyre.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A matrix of floats on the host, of any size, which a {@link Task.Fetch} reads by rows. */
public final class HostRows {
    /** Fills an array with one row. Several threads call it at once. */
    @FunctionalInterface
    public interface Reader {
        void read(int row, float[] into);
    }

    private static final int SLICE_FLOATS = 1 << 14;

    private final int rows;
    private final int columns;
    private final Reader reader;

    public HostRows(int rows, int columns, Reader reader) {
        this.rows = rows;
        this.columns = columns;
        this.reader = reader;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public long rowBytes() {
        return (long) columns * Float.BYTES;
    }

    /** Fills an array of {@link #columns} floats. */
    public void read(int row, float[] into) {
        reader.read(row, into);
    }

    /** Row i of {@code into} becomes the row {@code pick} of i, for i below {@code count}. All of the host's threads help. */
    public void gather(IntUnaryOperator pick, int count, MemorySegment into) {
        int slice = Math.max(1, SLICE_FLOATS / columns);
        IntStream.range(0, Math.ceilDiv(count, slice)).parallel().forEach(part -> {
            float[] row = new float[columns];
            int first = part * slice;
            for (int i = first; i < first + Math.min(slice, count - first); i++) {
                reader.read(pick.applyAsInt(i), row);
                MemorySegment.copy(row, 0, into, ValueLayout.JAVA_FLOAT, i * rowBytes(), columns);
            }
        });
    }
}
