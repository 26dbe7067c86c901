package io.gyre.graph;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of finite numbers for each node. Those of a node table are its {@link #ofCells cells}, which a model encodes. The
 * values are shared, not copied, and must not be changed.
 */
public final class Features {
    private final int rows;
    private final int columns;
    /** Null for features that lie outside the heap. */
    private final float @Nullable [] values;

    private final MemorySegment memory;
    private final List<Column> kinds;
    private final List<String> names;

    private Features(int rows, int columns, float @Nullable [] values, MemorySegment memory, List<Column> kinds) {
        if (!kinds.isEmpty() && kinds.size() != columns) {
            throw new InputException(columns + " feature columns need as many names, not " + kinds.size());
        }
        if (values != null && values.length != elements(rows, columns)) {
            throw new InputException(
                    rows + " x " + columns + " features need " + rows * columns + " values, not " + values.length);
        }
        this.rows = rows;
        this.columns = columns;
        this.values = values;
        this.memory = memory;
        this.kinds = List.copyOf(kinds);
        names = kinds.stream().map(Column::name).toList();
    }

    private Features checked(boolean mayBeEmpty) {
        IntStream.range(0, columns == 0 ? 0 : rows)
                .parallel()
                .filter(row -> !isValid(row, mayBeEmpty))
                .min()
                .ifPresent(row -> {
                    throw new InputException(
                            "node " + row + " has a feature that is NaN or infinite (use finite numbers)");
                });
        return this;
    }

    public static Features of(int rows, int columns, float[] values) {
        return of(rows, columns, values, List.of());
    }

    public static Features of(int rows, int columns, float[] values, List<String> names) {
        return new Features(
                        rows,
                        columns,
                        values,
                        MemorySegment.ofArray(values),
                        names.stream().map(Column::ofNumbers).toList())
                .checked(false);
    }

    /** Row-major cells: a finite number, the index of one of the column's categories, or NaN for a cell that is empty. */
    public static Features ofCells(int rows, List<Column> columns, float[] cells) {
        return new Features(rows, columns.size(), cells, MemorySegment.ofArray(cells), columns).checked(true);
    }

    /**
     * Row-major floats in the machine's byte order, such as those of a mapped file. They may be 2^31 or more, and then serve
     * only sampled training and prediction. The memory must stay open, and be readable from any thread.
     */
    public static Features of(int rows, int columns, MemorySegment memory) {
        if (rows < 0 || columns < 0 || memory.byteSize() != (long) rows * columns * Float.BYTES) {
            throw new InputException(memory.byteSize() + " bytes are not " + rows + " x " + columns + " floats");
        }
        return new Features(rows, columns, null, memory, List.of()).checked(false);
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
        if (elements > Graph.LONGEST_ARRAY) {
            throw new InputException(rows + " x " + columns + " values are " + elements + " elements, but the limit is "
                    + Graph.LONGEST_ARRAY + ", just under 2^31 (use fewer columns or fewer nodes)");
        }
        return (int) elements;
    }

    /** These rows, in this order. */
    public Features pick(int[] nodes) {
        float[] picked = rowsOf(values(), columns, nodes);
        return new Features(nodes.length, columns, picked, MemorySegment.ofArray(picked), kinds);
    }

    /** These of the columns that have names, in this order. */
    public Features select(int[] wanted) {
        float[] all = values();
        float[] cells = new float[elements(rows, wanted.length)];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = all[i / wanted.length * columns + wanted[i % wanted.length]];
        }
        return ofCells(rows, Arrays.stream(wanted).mapToObj(kinds::get).toList(), cells);
    }

    /** Fills an array of {@link #columns} floats. */
    public void read(int row, float[] into) {
        MemorySegment.copy(
                memory, ValueLayout.JAVA_FLOAT_UNALIGNED, (long) row * columns * Float.BYTES, into, 0, columns);
    }

    /** Whether {@link #values} can hold so many. */
    public static boolean fitAnArray(int rows, int columns) {
        return (long) rows * columns <= Graph.LONGEST_ARRAY;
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
        if (!fitAnArray(rows, columns)) {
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

    /** What each of those columns holds. */
    public List<Column> kinds() {
        return kinds;
    }

    /** A column's values for some rows. */
    public DoubleStream cells(int column, IntStream some) {
        return some.mapToDouble(
                row -> memory.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, (long) row * columns + column));
    }

    /** The number of empty cells in each column. */
    public int[] emptyCells() {
        int[] counts = new int[columns];
        float[] cells = kinds.isEmpty() ? new float[0] : values();
        for (int i = 0; i < cells.length; i++) {
            if (Float.isNaN(cells[i])) {
                counts[i % columns]++;
            }
        }
        return counts;
    }

    private boolean isValid(int row, boolean mayBeEmpty) {
        for (int column = 0; column < columns; column++) {
            float value = memory.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, (long) row * columns + column);
            if (mayBeEmpty ? Float.isInfinite(value) : !Float.isFinite(value)) {
                return false;
            }
        }
        return true;
    }
}
