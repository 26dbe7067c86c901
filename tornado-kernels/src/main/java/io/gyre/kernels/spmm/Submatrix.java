package io.gyre.kernels.spmm;

import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Cuts a matrix of constants down to some rows and columns, on the host. Its diagonal becomes entries like the others. */
final class Submatrix {
    private final int[] offsets;
    private final int[] sources;
    private final SparseMatrix a;

    /** For each column of a, its new number or -1. */
    private final int[] positions;

    private Submatrix(SparseMatrix a, int[] columns) {
        this.a = a;
        offsets = a.offsets().constantInts();
        sources = a.sources().constantInts();
        positions = new int[a.columns()];
        Arrays.fill(positions, -1);
        for (int position = 0; position < columns.length; position++) {
            positions[columns[position]] = position;
        }
    }

    static SparseMatrix of(SparseMatrix a, int[] rows, int[] columns) {
        Submatrix cut = new Submatrix(a, columns);
        int[] starts = new int[rows.length + 1];
        IntStream.range(0, rows.length)
                .parallel()
                .forEach(row -> starts[row + 1] = cut.length(rows[row], columns.length == a.columns()));
        Arrays.parallelPrefix(starts, Math::addExact);
        float[] diagonal = floats(a.diagonal());
        boolean weighted = a.weights().isPresent()
                || IntStream.range(0, diagonal.length).anyMatch(row -> diagonal[row] != 0 && diagonal[row] != 1);
        int[] kept = new int[starts[rows.length]];
        float[] weights = new float[weighted ? kept.length : 0];
        IntStream.range(0, rows.length)
                .parallel()
                .forEach(row -> cut.copy(rows[row], kept, weights, starts[row], starts[row + 1]));
        return SparseMatrix.of(columns.length, starts, kept)
                .withWeights(weighted ? Buffer.constant(weights) : Buffer.NO_FLOATS)
                .withScales(pick(a.rowScale(), rows), pick(a.columnScale(), columns));
    }

    private int length(int row, boolean everyColumn) {
        int length = offsets[row + 1] - offsets[row] + (keepsDiagonal(row) ? 1 : 0);
        for (int entry = offsets[row]; !everyColumn && entry < offsets[row + 1]; entry++) {
            length += positions[sources[entry]] >> 31;
        }
        return length;
    }

    private void copy(int row, int[] kept, float[] weights, int from, int to) {
        int at = from;
        if (keepsDiagonal(row)) {
            if (weights.length > 0) {
                weights[at] = floats(a.diagonal())[row];
            }
            kept[at++] = positions[row];
        }
        float[] given = floats(a.weights());
        // An entry that is left out is written too, and then written over: a branch could not be predicted.
        for (int entry = offsets[row]; at < to; entry++) {
            kept[at] = positions[sources[entry]];
            if (weights.length > 0) {
                weights[at] = a.weights().isPresent() ? given[entry] : 1;
            }
            at += 1 + (kept[at] >> 31);
        }
    }

    private boolean keepsDiagonal(int row) {
        return a.diagonal().isPresent() && floats(a.diagonal())[row] != 0 && positions[row] >= 0;
    }

    private static float[] floats(Buffer constant) {
        return (float[]) constant.contents().orElseThrow();
    }

    private static Buffer pick(Buffer scale, int[] picks) {
        if (!scale.isPresent()) {
            return scale;
        }
        float[] all = floats(scale);
        float[] picked = new float[picks.length];
        for (int i = 0; i < picks.length; i++) {
            picked[i] = all[picks[i]];
        }
        return Buffer.constant(picked);
    }
}
