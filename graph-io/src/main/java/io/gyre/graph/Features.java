package io.gyre.graph;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of finite numbers for each node. The values are shared, not copied, and must not be changed. */
public final class Features {
    private final int rows;
    private final int columns;
    /** Null for features that lie outside the heap. */
    private final float @Nullable [] values;

    private final MemorySegment memory;
    private final List<String> names;

    private Features(int rows, int columns, float @Nullable [] values, MemorySegment memory, List<String> names) {
        if (!names.isEmpty() && names.size() != columns) {
            throw new InputException(columns + " feature columns need as many names, not " + names.size());
        }
        this.rows = rows;
        this.columns = columns;
        this.values = values;
        this.memory = memory;
        this.names = List.copyOf(names);
        IntStream.range(0, rows).parallel().filter(row -> !isFinite(row)).min().ifPresent(row -> {
            throw new InputException("node " + row + " has a feature that is NaN or infinite (use finite numbers)");
        });
    }

    public static Features of(int rows, int columns, float[] values) {
        return of(rows, columns, values, List.of());
    }

    public static Features of(int rows, int columns, float[] values, List<String> names) {
        if (values.length != elements(rows, columns)) {
            throw new InputException(
                    rows + " x " + columns + " features need " + rows * columns + " values, not " + values.length);
        }
        return new Features(rows, columns, values, MemorySegment.ofArray(values), names);
    }

    /**
     * Row-major floats in the machine's byte order, such as those of a mapped file. They may be 2^31 or more, and then serve
     * only sampled training and prediction. The memory must stay open, and be readable from any thread.
     */
    public static Features of(int rows, int columns, MemorySegment memory) {
        if (rows < 0 || columns < 0 || memory.byteSize() != (long) rows * columns * Float.BYTES) {
            throw new InputException(memory.byteSize() + " bytes are not " + rows + " x " + columns + " floats");
        }
        return new Features(rows, columns, null, memory, List.of());
    }

    /** Rows without columns. */
    public static Features none(int rows) {
        return of(rows, 0, new float[0]);
    }

    /** The length of the array for this shape; a shape that no array can hold is refused. */
    public static int elements(int rows, int columns) {
        long elements = (long) rows * columns;
        if (rows < 0 || columns < 0) {
            throw new InputException("a matrix cannot have the shape " + rows + " x " + columns);
        }
        if (elements > Adjacency.LONGEST_ARRAY) {
            throw new InputException(rows + " x " + columns + " values are " + elements + " elements, but the limit is "
                    + Adjacency.LONGEST_ARRAY + ", just under 2^31 (use fewer columns or fewer nodes)");
        }
        return (int) elements;
    }

    /** These rows, in this order. */
    public Features pick(int[] nodes) {
        return of(nodes.length, columns, rowsOf(values(), columns, nodes), names);
    }

    /** Fills an array of {@link #columns} floats. */
    public void read(int row, float[] into) {
        MemorySegment.copy(
                memory, ValueLayout.JAVA_FLOAT_UNALIGNED, (long) row * columns * Float.BYTES, into, 0, columns);
    }

    /** Whether {@link #values} can hold them. */
    public boolean fitAnArray() {
        return (long) rows * columns <= Adjacency.LONGEST_ARRAY;
    }

    static float[] rowsOf(float[] matrix, int width, int[] rows) {
        float[] picked = new float[elements(rows.length, width)];
        IntStream.range(0, rows.length)
                .parallel()
                .forEach(row -> System.arraycopy(matrix, rows[row] * width, picked, row * width, width));
        return picked;
    }

    public int rows() {
        return rows;
    }

    /** 0 when the data has no features. */
    public int columns() {
        return columns;
    }

    /** Row-major. Features that lie outside the heap are copied. */
    public float[] values() {
        if (!fitAnArray()) {
            throw new InputException(
                    "the " + rows + " x " + columns
                            + " features are 2^31 values or more, which only sampled training in floats and prediction can use (use --sampler neighbor, without --bits)");
        }
        return values != null ? values : memory.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    }

    /** The columns' names in a table's header; empty when the format has none. */
    public List<String> names() {
        return names;
    }

    private boolean isFinite(int row) {
        for (int column = 0; column < columns; column++) {
            if (!Float.isFinite(memory.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, (long) row * columns + column))) {
                return false;
            }
        }
        return true;
    }
}
