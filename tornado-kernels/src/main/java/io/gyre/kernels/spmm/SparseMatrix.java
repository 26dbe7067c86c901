package io.gyre.kernels.spmm;

import static io.gyre.runtime.Buffer.NO_FLOATS;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The matrix diag(rowScale) (W + diag(diagonal)) diag(columnScale), where W is in compressed sparse rows. So one copy of
 * a graph serves sums, means and GCN's normalisation, in both directions. Absent ({@link Buffer#NO_FLOATS}) weights and
 * scales are ones, and an absent diagonal is zeros.
 */
public record SparseMatrix(
        int rows,
        int columns,
        Buffer offsets,
        Buffer sources,
        Buffer weights,
        Buffer diagonal,
        Buffer rowScale,
        Buffer columnScale) {
    public SparseMatrix {
        offsets.require("offsets", Element.INT, rows + 1L);
        sources.require("sources", Element.INT, 0);
        weights.requireIfPresent("weights", sources.length());
        diagonal.requireIfPresent("diagonal", rows);
        rowScale.requireIfPresent("rowScale", rows);
        columnScale.requireIfPresent("columnScale", columns);
        if (diagonal.isPresent() && rows > columns) {
            throw new IllegalArgumentException("a diagonal needs as many columns as rows");
        }
    }

    /** Which of the optional operands are there, for a kernel to be specialised on. */
    public record Parts(boolean weighted, boolean hasDiagonal, boolean scalesRows, boolean scalesColumns) {
        public static Parts of(SparseMatrix a) {
            return new Parts(
                    a.weights.isPresent(), a.diagonal.isPresent(), a.rowScale.isPresent(), a.columnScale.isPresent());
        }
    }

    /** A matrix of ones, in which row r has the columns {@code sources[offsets[r]]} up to {@code offsets[r + 1]}. */
    public static SparseMatrix of(int columns, int[] offsets, int[] sources) {
        return of(offsets.length - 1, columns, Buffer.constant(offsets), Buffer.constant(sources));
    }

    /** The same over buffers, which may change from run to run. */
    public static SparseMatrix of(int rows, int columns, Buffer offsets, Buffer sources) {
        return new SparseMatrix(rows, columns, offsets, sources, NO_FLOATS, NO_FLOATS, NO_FLOATS, NO_FLOATS);
    }

    public SparseMatrix withWeights(Buffer newWeights) {
        return new SparseMatrix(rows, columns, offsets, sources, newWeights, diagonal, rowScale, columnScale);
    }

    public SparseMatrix withDiagonal(Buffer newDiagonal) {
        return new SparseMatrix(rows, columns, offsets, sources, weights, newDiagonal, rowScale, columnScale);
    }

    public SparseMatrix withScales(Buffer newRowScale, Buffer newColumnScale) {
        return new SparseMatrix(rows, columns, offsets, sources, weights, diagonal, newRowScale, newColumnScale);
    }

    /** The transpose of a matrix of constants, built on the host. */
    public SparseMatrix transpose() {
        int[] from = offsets.constantInts();
        int[] ends = sources.constantInts();
        float[] values = (float[]) weights.contents().orElseThrow();
        int[] newOffsets = new int[columns + 1];
        for (int e = 0; e < from[rows]; e++) {
            newOffsets[ends[e] + 1]++;
        }
        Arrays.parallelPrefix(newOffsets, Integer::sum);
        int[] next = newOffsets.clone();
        int[] newSources = new int[from[rows]];
        float[] newValues = new float[weights.isPresent() ? from[rows] : 0];
        for (int row = 0; row < rows; row++) {
            for (int e = from[row]; e < from[row + 1]; e++) {
                int at = next[ends[e]]++;
                newSources[at] = row;
                if (newValues.length > 0) {
                    newValues[at] = values[e];
                }
            }
        }
        return transposeOver(of(rows, newOffsets, newSources)
                .withWeights(weights.isPresent() ? Buffer.constant(newValues) : NO_FLOATS));
    }

    /** The transpose, given that of W. */
    public SparseMatrix transposeOver(SparseMatrix transposedWeights) {
        return transposedWeights.withDiagonal(diagonal).withScales(columnScale, rowScale);
    }

    /** These rows and columns of a matrix of constants, in the order given. No column may be given twice. */
    public SparseMatrix submatrix(int[] keptRows, int[] keptColumns) {
        return Submatrix.of(this, keptRows, keptColumns);
    }

    /** Whether the host knows the entries. */
    public boolean isConstant() {
        return offsets.role() == Buffer.Role.CONSTANT;
    }

    /** A kernel's arguments: the leading ones, this matrix's six buffers in their order, and the others. */
    public Object[] between(List<Object> leading, Object... others) {
        return Stream.of(
                        leading.stream(),
                        Stream.of(offsets, sources, weights, diagonal, rowScale, columnScale),
                        Stream.of(others))
                .flatMap(part -> part)
                .toArray();
    }

    public int entries() {
        return sources.length();
    }

    /** How often a product reads each row of its other operand, on average. */
    int reads() {
        return entries() / Math.max(1, columns);
    }
}
