package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The entries of the matrix that picks rows: row i has a 1 in column {@code picks[i]}. A pick of -1 is padding, and gets a
 * 0 in a column of its own, so that sums over the columns stay even in length.
 */
public record PickEntries(Buffer picks, int columns, Buffer sources, Buffer weights) implements Operation {
    public PickEntries {
        picks.require("picks", Element.INT, 1);
        sources.require("sources", Element.INT, picks.length());
        weights.require("weights", Element.FLOAT, picks.length());
    }

    /** Into new scratch. */
    public static PickEntries of(Buffer picks, int columns) {
        return new PickEntries(
                picks,
                columns,
                Buffer.scratch(Element.INT, picks.length()),
                Buffer.scratch(Element.FLOAT, picks.length()));
    }

    public SparseMatrix matrix() {
        Buffer offsets =
                Buffer.constant(IntStream.rangeClosed(0, picks.length()).toArray());
        return SparseMatrix.of(picks.length(), columns, offsets, sources).withWeights(weights);
    }

    static void fill(int first, int count, int[] picks, int[] sources, float[] weights, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int pick = picks[first + t];
            sources[first + t] = pick < 0 ? (first + t) % columns : pick;
            weights[first + t] = pick < 0 ? 0f : 1f;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(PickEntries.class, "fill", picks.length(), picks, sources, weights, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(sources, 1), new Output(weights, 1));
    }
}
