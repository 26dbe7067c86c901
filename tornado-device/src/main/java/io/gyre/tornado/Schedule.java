package io.gyre.tornado;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Cuts a task graph into pieces that TornadoVM can hold, and pins the order of their tasks.
 *
 * <p>TornadoVM keeps two tasks in order only if the second touches what the first writes. It may well move a task that
 * overwrites a buffer ahead of one that still reads it, and buffers are reused here all the time. So wherever a task is
 * not known to follow from the one before, an empty task stands between them that claims to write the buffers of both.
 */
final class Schedule {
    /** A graph is encoded in 8192 bytes: 15 for a task and 5 for an argument. This leaves room for the heartbeat. */
    private static final int MOST_BYTES = 7800;

    /** A graph holds 256 tasks. */
    private static final int MOST_STEPS = 250;

    /** A graph has 1024 nodes: one for each task, argument and buffer of the program, and two more for a buffer in use. */
    private static final int MOST_NODES = 1010;

    /** A task of the graph, or a fence. */
    sealed interface Step {
        int arguments();

        List<Buffer> buffers();
    }

    record Work(Task.Launch task) implements Step {
        @Override
        public List<Buffer> buffers() {
            return task.buffers();
        }

        @Override
        public int arguments() {
            return task instanceof Task.Warps
                    ? task.buffers().size()
                    : task.kernel().method().getParameterCount();
        }
    }

    record Fence(List<Buffer> buffers) implements Step {
        @Override
        public int arguments() {
            return buffers.size();
        }
    }

    private final List<List<Step>> pieces = new ArrayList<>();
    private final Set<Buffer> used = new HashSet<>();
    private final MemoryPlan plan;
    private final int allocations;
    private int bytes;
    private int nodes;

    private Schedule(MemoryPlan plan) {
        this.plan = plan;
        allocations = plan.allocations().size();
    }

    static List<List<Step>> of(TaskGraph graph, MemoryPlan plan) {
        Schedule schedule = new Schedule(plan);
        Set<Buffer> seen = new HashSet<>();
        List<Buffer> touched = List.of();
        List<Buffer> written = List.of();
        for (Task task : graph.tasks()) {
            if (!(task instanceof Task.Launch launch)) {
                throw new RefusedException(task.name() + " needs the cuda device");
            }
            List<Buffer> owners = task.buffers().stream().map(plan::owner).toList();
            if (!touched.isEmpty() && Collections.disjoint(written, owners)) {
                schedule.add(new Fence(Stream.concat(touched.stream(), owners.stream())
                        .distinct()
                        .toList()));
            }
            schedule.add(new Work(launch));
            touched = owners;
            // A prebuilt task declares that it writes everything. Any other must write the scratch that it is first to
            // touch.
            written = task.buffers().stream()
                    .filter(buffer ->
                            (seen.add(buffer) && buffer.role() == Buffer.Role.SCRATCH) || task instanceof Task.Warps)
                    .map(plan::owner)
                    .toList();
        }
        return schedule.pieces;
    }

    private void add(Step step) {
        int size = 15 + 5 * step.arguments();
        List<Buffer> owners = step.buffers().stream().map(plan::owner).toList();
        used.addAll(owners);
        boolean full = allocations + 2 * used.size() + nodes + 1 + step.arguments() > MOST_NODES;
        if (pieces.isEmpty()
                || full
                || bytes + size > MOST_BYTES
                || pieces.getLast().size() == MOST_STEPS) {
            pieces.add(new ArrayList<>());
            bytes = 0;
            nodes = 0;
            used.retainAll(owners);
        }
        pieces.getLast().add(step);
        bytes += size;
        nodes += 1 + step.arguments();
    }
}
