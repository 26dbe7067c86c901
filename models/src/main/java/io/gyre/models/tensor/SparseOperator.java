package io.gyre.models.tensor;

import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A sparse matrix that multiplies tensors from the left, and is not learned. Each of its forms is made only if it is
 * needed: its transpose for a gradient, and its counts for an integer product.
 */
public final class SparseOperator {
    /** The matrix diag(rowScale) adjacency diag(columnScale). */
    public record Counts(BitAdjacency adjacency, Buffer rowScale, Buffer columnScale) {}

    private static final int ALWAYS_DENSE = Integer.MAX_VALUE;

    private final int rows;
    private final int columns;
    private final int slotCost;
    private final Supplier<SparseMatrix> matrix;
    private final Supplier<SparseMatrix> transpose;
    private final Supplier<Counts> counts;
    private final Supplier<SparseOperator> transposed;
    private final Supplier<SparseOperator> afterScaling;
    private final Supplier<SparseOperator> scaling;

    /** An aggregation over a graph, on this engine. */
    public SparseOperator(
            int nodes,
            Engine engine,
            Supplier<SparseMatrix> matrix,
            Supplier<SparseMatrix> transpose,
            Supplier<Counts> counts) {
        this(nodes, nodes, Kept.slotCost(engine), matrix, transpose, counts);
    }

    private SparseOperator(
            int rows, int columns, int slotCost, Supplier<SparseMatrix> matrix, Supplier<SparseMatrix> transpose) {
        this(rows, columns, slotCost, matrix, transpose, () -> {
            throw new UnsupportedOperationException("only an aggregation has counts");
        });
    }

    private SparseOperator(
            int rows,
            int columns,
            int slotCost,
            Supplier<SparseMatrix> matrix,
            Supplier<SparseMatrix> transpose,
            Supplier<Counts> counts) {
        this.rows = rows;
        this.slotCost = slotCost;
        this.columns = columns;
        this.matrix = new Once<>(matrix);
        this.transpose = new Once<>(transpose);
        this.counts = new Once<>(counts);
        transposed = new Once<>(() -> new SparseOperator(columns, rows, slotCost, this.transpose, this.matrix));
        afterScaling = new Once<>(() -> new SparseOperator(
                rows,
                columns,
                slotCost,
                () -> matrix().withScales(matrix().rowScale(), Buffer.NO_FLOATS),
                () -> this.transpose.get().withScales(Buffer.NO_FLOATS, matrix().rowScale())));
        scaling = new Once<>(() -> {
            SparseMatrix diagonal =
                    SparseMatrix.of(columns, new int[columns + 1], new int[1]).withDiagonal(matrix().columnScale());
            return new SparseOperator(columns, columns, ALWAYS_DENSE, () -> diagonal, () -> diagonal);
        });
    }

    /** The non-zeros of a dense matrix, if they are no more than this share of it. */
    static Optional<SparseOperator> ifSparse(float[] values, int rows, int columns, double share) {
        int[] offsets = new int[rows + 1];
        IntStream.range(0, rows).parallel().forEach(row -> {
            int count = 0;
            for (int i = row * columns; i < (row + 1) * columns; i++) {
                count += values[i] == 0 ? 0 : 1;
            }
            offsets[row + 1] = count;
        });
        Arrays.parallelPrefix(offsets, Integer::sum);
        if (offsets[rows] > share * rows * columns) {
            return Optional.empty();
        }
        int[] sources = new int[offsets[rows]];
        float[] weights = new float[offsets[rows]];
        IntStream.range(0, rows).parallel().forEach(row -> {
            for (int column = 0, at = offsets[row]; at < offsets[row + 1]; column++) {
                sources[at] = column;
                weights[at] = values[row * columns + column];
                at += weights[at] == 0 ? 0 : 1;
            }
        });
        SparseMatrix matrix = SparseMatrix.of(columns, offsets, sources).withWeights(Buffer.constant(weights));
        return Optional.of(new SparseOperator(rows, columns, ALWAYS_DENSE, () -> matrix, matrix::transpose));
    }

    public Tensor apply(Tensor x) {
        if (x.rows() != columns) {
            throw new IllegalArgumentException("cannot multiply " + rows + " x " + columns + " and " + x);
        }
        return Tensor.derived(rows, x.columns(), new Products.Sparse(this), x);
    }

    /** The identity matrix. */
    static SparseOperator identity(int size) {
        SparseMatrix ones = SparseMatrix.of(
                size,
                IntStream.rangeClosed(0, size).toArray(),
                IntStream.range(0, size).toArray());
        return new SparseOperator(size, size, ALWAYS_DENSE, () -> ones, () -> ones);
    }

    /** Only these rows, each once, of a matrix of constants. */
    SparseOperator rows(int[] picks) {
        int[] all = IntStream.range(0, columns).toArray();
        return new SparseOperator(
                picks.length,
                columns,
                slotCost,
                () -> matrix().submatrix(picks, all),
                () -> transpose.get().submatrix(all, picks));
    }

    /** See {@link Kept#slotCost}. */
    int slotCost() {
        return slotCost;
    }

    int rows() {
        return rows;
    }

    /** Applies only the column scale. */
    Tensor scaleSources(Tensor x) {
        return matrix().columnScale().isPresent() ? scaling.get().apply(x) : x;
    }

    /** All but the column scale. */
    SparseOperator afterScaling() {
        return afterScaling.get();
    }

    SparseMatrix matrix() {
        return matrix.get();
    }

    Counts counts() {
        return counts.get();
    }

    SparseOperator transposed() {
        return transposed.get();
    }
}
