package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** The entries and weights of a's transpose. Each of its rows lists them in the order in which a has them. */
public record Transpose(SparseMatrix a, SparseMatrix result) implements Operation {
    public Transpose {
        if (result.rows() != a.columns()
                || result.entries() < a.entries()
                || result.weights().isPresent() != a.weights().isPresent()) {
            throw new IllegalArgumentException("the result has no room for the transpose");
        }
    }

    /** Into new scratch. */
    public static Transpose of(SparseMatrix a) {
        return new Transpose(
                a,
                SparseMatrix.of(
                                a.columns(),
                                a.rows(),
                                Buffer.scratch(Element.INT, a.columns() + 1L),
                                Buffer.scratch(Element.INT, a.entries()))
                        .withWeights(
                                a.weights().isPresent()
                                        ? Buffer.scratch(Element.FLOAT, a.entries())
                                        : Buffer.NO_FLOATS));
    }

    /** A counting sort, which fills each row from its end, and so leaves the offsets at the rows' starts. */
    static void sort(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] weights,
            int[] newOffsets,
            int[] newSources,
            float[] newWeights,
            int rows,
            int columns,
            boolean weighted) {
        for (@Parallel int t = 0; t < count; t++) {
            for (int column = first + t; column <= columns; column++) {
                newOffsets[column] = 0;
            }
            int entries = offsets[rows];
            for (int entry = 0; entry < entries; entry++) {
                newOffsets[sources[entry]] += 1;
            }
            for (int column = 0; column < columns; column++) {
                newOffsets[column + 1] += newOffsets[column];
            }
            // TornadoVM miscompiles nested loops that count down.
            for (int done = 0; done < rows; done++) {
                int row = rows - 1 - done;
                int end = offsets[row + 1];
                int length = end - offsets[row];
                for (int i = 0; i < length; i++) {
                    int entry = end - 1 - i;
                    int at = newOffsets[sources[entry]] - 1;
                    newOffsets[sources[entry]] = at;
                    newSources[at] = row;
                    if (weighted) {
                        newWeights[at] = weights[entry];
                    }
                }
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Transpose.class,
                "sort",
                1,
                a.offsets(),
                a.sources(),
                a.weights(),
                result.offsets(),
                result.sources(),
                result.weights(),
                a.rows(),
                a.columns(),
                a.weights().isPresent());
    }

    @Override
    public List<Output> outputs() {
        return Stream.of(result.offsets(), result.sources(), result.weights())
                .filter(Buffer::isPresent)
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }
}
