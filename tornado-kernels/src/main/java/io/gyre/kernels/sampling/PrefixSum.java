package io.gyre.kernels.sampling;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * offsets[i] = the sum of the first i counts, for i up to {@code length}, but at most {@code limit}.
 *
 * @param overflow one int, which is set to 1 if the whole sum is past the limit, and otherwise left alone
 */
public record PrefixSum(Buffer counts, int length, int limit, Buffer offsets, Buffer overflow) implements Operation {
    public PrefixSum {
        counts.require("counts", Element.INT, length);
        offsets.require("offsets", Element.INT, length + 1L);
        overflow.require("overflow", Element.INT, 1);
    }

    /** For a sum that has no limit. */
    public static PrefixSum of(Buffer counts, int length, Buffer offsets) {
        return new PrefixSum(counts, length, Integer.MAX_VALUE, offsets, Buffer.state(Element.INT, 1));
    }

    static void sum(int first, int count, int[] counts, int[] offsets, int[] overflow, int length, int limit) {
        for (@Parallel int t = 0; t < count; t++) {
            int total = 0;
            for (int i = 0; i < length; i++) {
                offsets[i] = clamp(total, limit);
                total += counts[i];
            }
            offsets[length] = clamp(total, limit);
            if (clamp(total, limit) != total) {
                overflow[first + t] = 1;
            }
        }
    }

    /** A sum that has wrapped round is past the limit too. */
    static int clamp(int total, int limit) {
        return total < 0 ? limit : Math.min(total, limit);
    }

    /** The last of the first {@code length} offsets that is at most {@code entry}: the row in which that entry lies. */
    public static int rowOf(int[] offsets, int length, int entry) {
        int low = 0;
        for (int left = length; left > 1; left -= left >>> 1) {
            low += offsets[low + (left >>> 1)] <= entry ? left >>> 1 : 0;
        }
        return low;
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(PrefixSum.class, "sum", 1, counts, offsets, overflow, length, limit);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(offsets, 1), new Output(overflow, 1));
    }
}
