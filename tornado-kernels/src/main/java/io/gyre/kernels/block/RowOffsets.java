package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.sampling.PrefixSum;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Where each row's entries start, given the row of each entry in rising order. Entries of later rows are left out. */
public record RowOffsets(Buffer rowOfEntry, int rows, Buffer offsets) implements Operation {
    public RowOffsets {
        rowOfEntry.require("rowOfEntry", Element.INT, 0);
        offsets.require("offsets", Element.INT, rows + 1L);
    }

    static void find(int first, int count, int[] rowOfEntry, int[] offsets, int entries) {
        for (@Parallel int t = 0; t < count; t++) {
            offsets[first + t] = entries == 0 ? 0 : start(rowOfEntry, entries, first + t);
        }
    }

    /** The number of entries, of one or more, that lie in earlier rows. */
    public static int start(int[] rowOfEntry, int entries, int row) {
        int last = PrefixSum.rowOf(rowOfEntry, entries, row - 1);
        return last + (rowOfEntry[last] < row ? 1 : 0);
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(RowOffsets.class, "find", rows + 1L, rowOfEntry, offsets, rowOfEntry.length());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(offsets, 1));
    }
}
