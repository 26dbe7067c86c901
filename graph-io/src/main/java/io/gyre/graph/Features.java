package io.gyre.graph;

import java.util.List;
import java.util.stream.IntStream;

/** One row of finite numbers for each node. The values are shared, not copied, and must not be changed. */
public final class Features {
    private final int rows;
    private final int columns;
    private final float[] values;
    private final List<String> names;

    private Features(int rows, int columns, float[] values, List<String> names) {
        if (values.length != elements(rows, columns)) {
            throw new InputException(
                    rows + " x " + columns + " features need " + rows * columns + " values, not " + values.length);
        }
        if (!names.isEmpty() && names.size() != columns) {
            throw new InputException(columns + " feature columns need as many names, not " + names.size());
        }
        this.rows = rows;
        this.columns = columns;
        this.values = values;
        this.names = List.copyOf(names);
        IntStream.range(0, rows).parallel().filter(row -> !isFinite(row)).min().ifPresent(row -> {
            throw new InputException("node " + row + " has a feature that is NaN or infinite (use finite numbers)");
        });
    }

    public static Features of(int rows, int columns, float[] values) {
        return of(rows, columns, values, List.of());
    }

    public static Features of(int rows, int columns, float[] values, List<String> names) {
        return new Features(rows, columns, values, names);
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
        return new Features(nodes.length, columns, rowsOf(values, columns, nodes), names);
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

    /** Row-major. */
    public float[] values() {
        return values;
    }

    /** The columns' names in a table's header; empty when the format has none. */
    public List<String> names() {
        return names;
    }

    private boolean isFinite(int row) {
        for (int i = row * columns; i < (row + 1) * columns; i++) {
            if (!Float.isFinite(values[i])) {
                return false;
            }
        }
        return true;
    }
}
