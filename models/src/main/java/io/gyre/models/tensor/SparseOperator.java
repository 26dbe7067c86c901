package io.gyre.models.tensor;

import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A constant sparse matrix that multiplies tensors from the left. Its transpose is made only if a gradient needs it. */
public final class SparseOperator {
    private final SparseMatrix matrix;
    private final Supplier<SparseMatrix> transpose;
    private @Nullable SparseOperator transposed;

    public SparseOperator(SparseMatrix matrix, Supplier<SparseMatrix> transpose) {
        this.matrix = matrix;
        this.transpose = transpose;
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
        return Optional.of(new SparseOperator(matrix, matrix::transpose));
    }

    public Tensor apply(Tensor x) {
        if (x.rows() != matrix.columns()) {
            throw new IllegalArgumentException(
                    "cannot multiply " + matrix.rows() + " x " + matrix.columns() + " and " + x);
        }
        return Tensor.derived(matrix.rows(), x.columns(), new Products.Sparse(this), x);
    }

    SparseMatrix matrix() {
        return matrix;
    }

    SparseOperator transposed() {
        if (transposed == null) {
            transposed = new SparseOperator(transpose.get(), () -> matrix);
        }
        return transposed;
    }
}
