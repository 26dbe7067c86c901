package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Kernel;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Joins launches of {@link PanelKernel}. A small product takes little longer than its launch. If it needs only those rows
 * of the launch before that the same block has written, that block can go straight on to it.
 */
public final class PanelChain {
    /** Beyond this a launch costs little, and the joined kernel's greater use of shared memory would cost more. */
    private static final int MOST_BLOCKS = 1024;

    private static final int SHARED_INTS = 12 * 1024;

    private PanelChain() {}

    /** The same work in the same order, in fewer tasks. */
    public static List<Task> join(List<Task> tasks) {
        List<Task> joined = new ArrayList<>();
        for (Task task : tasks) {
            if (!joined.isEmpty()
                    && joined.getLast() instanceof Task.Warps chain
                    && task instanceof Task.Warps next
                    && canFollow(chain, next)) {
                List<Kernel> kernels = Stream.concat(chain.kernels().stream(), next.kernels().stream())
                        .toList();
                joined.set(
                        joined.size() - 1,
                        new Task.Warps(kernels, Math.max(chain.blocks(), next.blocks()), chain.threads()));
            } else {
                joined.add(task);
            }
        }
        return joined;
    }

    private static boolean canFollow(Task.Warps chain, Task.Warps next) {
        List<PanelKernel.Use> uses = Stream.concat(chain.kernels().stream(), next.kernels().stream())
                .map(PanelKernel::useOf)
                .flatMap(Optional::stream)
                .toList();
        if (uses.size() != chain.kernels().size() + 1 || next.kernels().size() != 1) {
            return false;
        }
        PanelKernel.Use last = uses.getLast();
        List<Buffer> written = uses.subList(0, uses.size() - 1).stream()
                .flatMap(use -> use.written().stream())
                .toList();
        return next.blocks() <= MOST_BLOCKS
                && uses.stream()
                        .allMatch(use -> use.finish().takesWholeRows()
                                && use.finish().panel().allRows()
                                        == last.finish().panel().allRows())
                && chain.threads() == next.threads()
                && uses.stream().mapToInt(use -> use.finish().sharedInts()).sum() <= SHARED_INTS
                && last.finish().panel().sources().dense()
                && chain.buffers().contains(last.left())
                && Collections.disjoint(written, last.readAnywhere())
                && Collections.disjoint(chain.buffers(), last.written());
    }
}
