package io.gyre.models;

import io.gyre.models.tensor.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The rows of a whole graph's logits that a loss or a score reads.
 *
 * @param nodes the node of each row of the logits
 * @param rows the row of each node that is wanted
 */
@SuppressWarnings("ArrayRecordComponent")
record Wanted(Tensor logits, int[] nodes, int[] rows) {
    /** Leaving out fewer rows does not repay a copy of the edges. */
    private static final double MOST_SHARE = 0.75;

    static Wanted of(Tensor all, int[] wanted) {
        if (wanted.length == 0 || wanted.length > MOST_SHARE * all.rows()) {
            return amongAll(all, wanted);
        }
        int[] sorted = Arrays.stream(wanted).sorted().toArray();
        return new Wanted(
                all.only(sorted),
                sorted,
                Arrays.stream(wanted)
                        .map(node -> Arrays.binarySearch(sorted, node))
                        .toArray());
    }

    static Wanted amongAll(Tensor all, int[] wanted) {
        return new Wanted(all, IntStream.range(0, all.rows()).toArray(), wanted);
    }
}
