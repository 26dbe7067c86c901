package io.gyre.runtime.cpu;

import io.gyre.ptx.Emulator;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Kernel;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.Transfer;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Buffers are Java arrays, and tasks are plain calls. Constants are used where they lie. */
final class CpuProgram extends Program {
    /** A task that touches fewer elements takes less time than waking a thread. */
    private static final int WORTH_THREADS = 1 << 16;
    /** Threads take slices as they become free, which evens out rows of unequal cost. */
    private static final int SLICES_PER_THREAD = 16;

    private final int threads;
    private final boolean emulates;
    private final Map<Buffer, Object> arrays = new HashMap<>();
    private final Map<TaskGraph, List<Runnable>> steps = new HashMap<>();

    CpuProgram(List<TaskGraph> graphs, int threads, boolean emulates, Counters counters) {
        super(new MemoryPlan(graphs), counters);
        this.threads = threads;
        this.emulates = emulates;
        plan().requireHeapRoom();
        plan().allocations().forEach(buffer -> arrays.put(buffer, allocate(buffer)));
        graphs.forEach(
                graph -> steps.put(graph, graph.tasks().stream().map(this::bind).toList()));
    }

    private Object allocate(Buffer buffer) {
        Object array = buffer.hostArray();
        if (emulates && buffer.role() == Buffer.Role.SCRATCH && array instanceof float[] garbage) {
            Arrays.fill(garbage, Float.NaN);
        }
        return array;
    }

    private Object array(Buffer buffer) {
        return Objects.requireNonNull(arrays.get(plan().owner(buffer)));
    }

    private Runnable bind(Task task) {
        return switch (task) {
            case Task.Loop loop -> bindLoop(loop);
            case Task.Warps warps when emulates -> bindWarps(warps);
            case Task.Fetch fetch when fetch.transfer() instanceof Transfer.Extract -> () -> extract(fetch);
            default -> throw new RefusedException(task.name() + " needs another device than the CPU");
        };
    }

    private void extract(Task.Fetch fetch) {
        int[] header = (int[]) array(fetch.header());
        int[] list = (int[]) array(fetch.list());
        long rowBytes = fetch.from().rowBytes();
        fetch.from()
                .gather(
                        i -> list[i],
                        header[0],
                        MemorySegment.ofArray((float[]) array(fetch.into())).asSlice(header[1] * rowBytes));
        counters().add(Counters.Event.FETCHED_BYTES, header[0] * rowBytes);
    }

    private Runnable bindWarps(Task.Warps warps) {
        List<Kernel> kernels = warps.kernels();
        List<Object[]> arguments =
                kernels.stream().map(kernel -> resolve(kernel).toArray()).toList();
        return () -> Emulator.launch(warps.blocks(), warps.threads(), () -> {
            call(kernels.getFirst(), arguments.getFirst());
            for (int i = 1; i < kernels.size(); i++) {
                Grid.barrier();
                call(kernels.get(i), arguments.get(i));
            }
        });
    }

    private Runnable bindLoop(Task.Loop loop) {
        Object[] arguments = Stream.concat(Stream.of(0, loop.count()), resolve(loop.kernel()))
                .toArray();
        if (threads == 1 || loop.buffers().stream().mapToLong(Buffer::length).sum() < WORTH_THREADS) {
            return () -> call(loop.kernel(), arguments);
        }
        int slices = Math.min(loop.count(), threads * SLICES_PER_THREAD);
        return () -> {
            AtomicInteger taken = new AtomicInteger();
            IntStream.range(0, Math.min(threads, slices)).parallel().forEach(_ -> {
                Object[] own = arguments.clone();
                for (long slice = taken.getAndIncrement(); slice < slices; slice = taken.getAndIncrement()) {
                    int first = (int) (slice * loop.count() / slices);
                    own[0] = first;
                    own[1] = (int) ((slice + 1) * loop.count() / slices) - first;
                    call(loop.kernel(), own);
                }
            });
        };
    }

    private Stream<Object> resolve(Kernel kernel) {
        return kernel.arguments().stream()
                .map(argument -> argument instanceof Buffer buffer ? array(buffer) : argument);
    }

    private static void call(Kernel kernel, Object[] arguments) {
        try {
            kernel.method().invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(kernel.name() + " failed: " + e.getCause(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(kernel.name() + " is not accessible", e);
        }
    }

    @Override
    protected void start(TaskGraph graph) {
        List<Runnable> bound = steps.get(graph);
        if (bound == null) {
            throw unknown(graph);
        }
        bound.forEach(Runnable::run);
    }

    @Override
    protected void start(List<TaskGraph> graphs) {
        List.copyOf(graphs.stream()
                        .collect(Collectors.groupingBy(TaskGraph::lane))
                        .values())
                .parallelStream()
                .forEach(lane -> lane.forEach(this::start));
    }

    @Override
    protected void finish() {}

    @Override
    protected void download(Buffer state, Object array) {
        System.arraycopy(array(state), 0, array, 0, state.length());
    }

    @Override
    protected void upload(Buffer state, Object array) {
        System.arraycopy(array, 0, array(state), 0, state.length());
    }

    @Override
    protected void release() {
        steps.clear();
        arrays.clear();
    }
}
