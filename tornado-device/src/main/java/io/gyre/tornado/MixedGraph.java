package io.gyre.tornado;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;
import uk.ac.manchester.tornado.runtime.tasks.CompilableTask;
import uk.ac.manchester.tornado.runtime.tasks.PrebuiltTask;
import uk.ac.manchester.tornado.runtime.tasks.meta.ScheduleContext;
import uk.ac.manchester.tornado.runtime.tasks.meta.TaskDataContext;

/** A TornadoVM graph that takes kernels as methods or as PTX, in any mix. It alone goes below TornadoVM's API. */
final class MixedGraph extends TaskGraph {
    private final GridScheduler grids = new GridScheduler();

    MixedGraph(String name) {
        super(name);
        taskGraphImpl.withGridScheduler(grids);
    }

    /**
     * Adds a task that is taken to read and write all of its arrays. TornadoVM 5.2's own prebuilt task is not equal to
     * itself, so its interpreter cannot find the task's code, and silently launches that of the graph's first task.
     */
    void addPrebuilt(String id, String entryPoint, Path ptx, Object[] arrays) {
        Access[] accesses = new Access[arrays.length];
        // A task that writes an array and then names it again would wait for itself, and TornadoVM would never return.
        Arrays.setAll(
                accesses, i -> List.of(arrays).lastIndexOf(arrays[i]) == i ? Access.READ_WRITE : Access.READ_ONLY);
        taskGraphImpl.addInner(new PrebuiltTask(context(), id, entryPoint, ptx.toString(), arrays, accesses) {
            @Override
            public boolean equals(@Nullable Object other) {
                return this == other;
            }

            @Override
            public int hashCode() {
                return System.identityHashCode(this);
            }
        });
    }

    /** Adds a {@code KernelContext} kernel, which also needs {@link #setGrid}. */
    void addKernel(String id, Method method, Object[] arguments) {
        taskGraphImpl.addInner(new CompilableTask(context(), id, method, arguments));
    }

    /**
     * Adds a {@code @Parallel} loop. Left alone, TornadoVM picks a block size that divides the count, which for a prime
     * is 1; and a grid would make it read the count from memory that all tasks of a captured graph share. So the sizes
     * are set once the compiler has found the loop to be parallel. Its bounds check covers the surplus threads.
     */
    void addLoop(String id, Method method, Object[] arguments, int blocks, int threads) {
        taskGraphImpl.addInner(new CompilableTask(context(), id, method, arguments) {
            @Override
            public TaskDataContext meta() {
                TaskDataContext sizes = super.meta();
                if (sizes.isParallel() && sizes.getDims() == 1 && !sizes.isLocalWorkDefined()) {
                    sizes.setLocalWork(new long[] {threads, 1, 1});
                    sizes.setGlobalWork(new long[] {(long) blocks * threads});
                }
                return sizes;
            }
        });
    }

    /** Makes TornadoVM's CUDA context the thread's current one, as executing a graph does but a transfer does not. */
    static void enterContext() {
        ((TornadoXPUDevice) TornadoRuntimeProvider.getTornadoRuntime().getDefaultDevice()).enableThreadSharing();
    }

    private ScheduleContext context() {
        return (ScheduleContext) taskGraphImpl.meta();
    }

    void setGrid(String id, int blocks, int threads) {
        WorkerGrid1D grid = new WorkerGrid1D(blocks * threads);
        grid.setLocalWork(threads, 1, 1);
        grids.addWorkerGrid(getTaskGraphName() + "." + id, grid);
    }
}
