package io.gyre.kernels.bits;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** Scattered edges on a CPU: a thread takes a row, and sums chunks of its edges as a lane of {@link Scatter} does. */
public final class ChunkedBitSpmm extends HostVariant<BitSpmm> {
    public ChunkedBitSpmm() {
        super(BitSpmm.class, "chunked");
    }

    @Override
    public boolean supports(BitSpmm spmm, Planner planner) {
        return !spmm.a().tiles().isPresent();
    }

    @Override
    public List<Task> tasks(BitSpmm spmm, Planner planner) {
        BitAdjacency a = spmm.a();
        Codes x = spmm.x();
        return RowEpilogue.after(
                spmm.outcome(),
                sums -> Task.loop(
                        ChunkedBitSpmm.class,
                        "multiply",
                        a.nodes(),
                        a.offsets(),
                        a.sources(),
                        a.loops(),
                        x.fields(),
                        sums,
                        a.loops().isPresent(),
                        x.columns(),
                        x.coding()));
    }

    static void multiply(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            int[] loops,
            int[] fields,
            int[] sums,
            boolean looped,
            int columns,
            Coding coding) {
        int perWord = Packing.codesPerWord(coding.bits());
        int rowWords = Packing.rowWords(columns, coding.bits());
        int[][] words = new int[rowWords][Scatter.CHUNK];
        for (int row = first; row < first + count; row++) {
            Arrays.fill(sums, row * columns, (row + 1) * columns, 0);
            int edges = offsets[row + 1] - offsets[row];
            int length = edges + (looped ? loops[row] : 0);
            for (int done = 0; done < length; done += Scatter.CHUNK) {
                int terms = Math.min(Scatter.CHUNK, length - done);
                for (int i = 0; i < Scatter.CHUNK; i++) {
                    int start = (done + i < edges ? sources[offsets[row] + done + i] : row) * rowWords;
                    for (int word = 0; word < rowWords; word++) {
                        words[word][i] = i < terms ? fields[start + word] : 0;
                    }
                }
                for (int word = 0; word < rowWords; word++) {
                    Scatter.addChunk(
                            sums, row * columns + word * perWord, words[word], terms, columns - word * perWord, coding);
                }
            }
        }
    }
}
