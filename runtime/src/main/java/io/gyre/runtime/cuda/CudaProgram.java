package io.gyre.runtime.cuda;

import io.gyre.ptx.lowering.Entry;
import io.gyre.ptx.lowering.Lowering;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Bundle;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Each task graph is captured once as a CUDA graph, so that a run is a single call into the driver. */
final class CudaProgram extends Program {
    /** Launches with equal keys have the same PTX. */
    private record CodeKey(List<Lowering.Call> calls, int size) {
        static CodeKey of(Task.Lowerable launch) {
            int size = launch instanceof Task.Loop loop ? loop.count() : launch.threads();
            return new CodeKey(launch.calls(), size);
        }
    }

    private final Driver driver;
    private final CudaSession session;
    private final Map<CodeKey, Long> functions = new ConcurrentHashMap<>();
    private final Map<TaskGraph, Long> executables = new HashMap<>();

    CudaProgram(Driver driver, List<TaskGraph> graphs) {
        super(new MemoryPlan(graphs));
        this.driver = driver;
        driver.enter();
        plan().requireGpuRoom(driver.freeBytes());
        session = new CudaSession(driver, plan());
        try {
            assemble(graphs);
            session.open();
            graphs.forEach(this::capture);
            session.await();
        } catch (RuntimeException e) {
            try (session) {
                throw e;
            }
        }
    }

    private void assemble(List<TaskGraph> graphs) {
        Map<CodeKey, Task.Lowerable> distinct = new LinkedHashMap<>();
        for (TaskGraph graph : graphs) {
            for (Task task : graph.tasks()) {
                if (task instanceof Task.Lowerable launch) {
                    distinct.putIfAbsent(CodeKey.of(launch), launch);
                }
            }
        }
        // A failure is held back until every thread is done, so that none loads a module after the session closes.
        List<RuntimeException> failures = List.copyOf(distinct.values()).parallelStream()
                .<RuntimeException>mapMulti((launch, failed) -> {
                    try {
                        assemble(launch);
                    } catch (RuntimeException e) {
                        failed.accept(e);
                    }
                })
                .toList();
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    private void assemble(Task.Lowerable launch) {
        driver.enter();
        long module = driver.load(launch.name(), launch.ptx());
        session.onClose(() -> driver.api.call("cuModuleUnload", module));
        functions.put(
                CodeKey.of(launch),
                driver.function(module, Entry.plain(launch.kernel().method()).name()));
    }

    private void capture(TaskGraph graph) {
        Map<Task, Runnable> prepared = new HashMap<>();
        graph.tasks().forEach(task -> prepared.computeIfAbsent(task, this::prepare));
        long executable = driver.capture(
                session.stream(),
                () -> graph.tasks().stream().map(prepared::get).forEach(Runnable::run));
        session.onClose(() -> driver.api.call("cuGraphExecDestroy", executable));
        executables.put(graph, executable);
    }

    private Runnable prepare(Task task) {
        return switch (task) {
            case Task.Groups _ -> throw new RefusedException(task.name() + " needs the tornado device");
            case Task.Library library -> library.call().prepare(session);
            case Task.Lowerable launch -> {
                long function = Objects.requireNonNull(functions.get(CodeKey.of(launch)));
                long[] addresses =
                        launch.buffers().stream().mapToLong(session::address).toArray();
                yield () -> driver.launch(function, launch.blocks(), launch.threads(), session.stream(), addresses);
            }
        };
    }

    @Override
    protected void start(TaskGraph graph) {
        Long executable = executables.get(graph);
        if (executable == null) {
            throw unknown(graph);
        }
        driver.enter();
        driver.api.call("cuGraphLaunch", executable, session.stream());
    }

    @Override
    protected void finish() {
        driver.enter();
        session.await();
    }

    @Override
    protected void download(Buffer state, Object array) {
        driver.enter();
        session.download(state, array);
    }

    @Override
    protected void upload(Buffer state, Object array) {
        driver.enter();
        session.upload(state, array);
    }

    @Override
    protected void upload(Bundle bundle, List<Object> arrays) {
        driver.enter();
        session.upload(bundle, arrays);
    }

    @Override
    protected void release() {
        driver.enter();
        session.close();
    }
}
