package io.gyre.runtime.cuda;

import io.gyre.ptx.lowering.Entry;
import io.gyre.ptx.lowering.Lowering;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Bundle;
import io.gyre.runtime.Counters;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** Each task graph is captured once as a CUDA graph, so that a run is a single call into the driver. Only a transfer
 * that the host directs stands outside, between two such graphs. */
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
    /** What starts each graph on a stream. */
    private final Map<TaskGraph, LongConsumer> starters = new HashMap<>();

    private final Lanes lanes;

    CudaProgram(Driver driver, List<TaskGraph> graphs, Counters counters) {
        super(new MemoryPlan(graphs), counters);
        this.driver = driver;
        driver.enter();
        plan().requireGpuRoom(driver.freeBytes());
        session = new CudaSession(driver, plan(), counters);
        try {
            assemble(graphs);
            session.open();
            lanes = new Lanes(
                    driver.api, session, graphs.stream().map(TaskGraph::lane).toList());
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

    private long assemble(Task.Lowerable launch) {
        Long known = functions.get(CodeKey.of(launch));
        if (known != null) {
            return known;
        }
        driver.enter();
        long module = driver.load(launch.name(), launch.ptx());
        session.onClose(() -> driver.api.call("cuModuleUnload", module));
        long function =
                driver.function(module, Entry.plain(launch.kernel().method()).name());
        functions.put(CodeKey.of(launch), function);
        return function;
    }

    private void capture(TaskGraph graph) {
        Map<Task, Runnable> prepared = new HashMap<>();
        List<LongConsumer> pieces = new ArrayList<>();
        List<Runnable> pending = new ArrayList<>();
        for (Task task : graph.tasks()) {
            if (task instanceof Task.Fetch fetch && !(fetch.transfer() instanceof Transfer.ZeroCopy)) {
                seal(pending, pieces);
                pieces.add(
                        fetch.transfer() instanceof Transfer.Hybrid(double threshold)
                                ? pinned(fetch).hybrid(threshold)
                                : new Extraction(session, fetch));
            } else {
                pending.add(prepared.computeIfAbsent(task, this::prepare));
            }
        }
        seal(pending, pieces);
        starters.put(graph, stream -> Nvtx.range(graph.name(), () -> pieces.forEach(piece -> piece.accept(stream))));
    }

    private void seal(List<Runnable> pending, List<LongConsumer> pieces) {
        if (!pending.isEmpty()) {
            long executable = driver.capture(session.stream(), () -> pending.forEach(Runnable::run));
            session.onClose(() -> driver.api.call("cuGraphExecDestroy", executable));
            pieces.add(stream -> driver.api.call("cuGraphLaunch", executable, stream));
            pending.clear();
        }
    }

    private PinnedFetch pinned(Task.Fetch fetch) {
        return new PinnedFetch(driver, session, fetch, this::assemble);
    }

    private Runnable prepare(Task task) {
        return switch (task) {
            case Task.Groups _ -> throw new RefusedException(task.name() + " needs the tornado device");
            case Task.Library library -> library.call().prepare(session);
            case Task.Fetch fetch -> {
                PinnedFetch pinned = pinned(fetch);
                yield () -> pinned.zeroCopy(session.stream());
            }
            case Task.Lowerable launch -> {
                long function = assemble(launch);
                long[] addresses =
                        launch.buffers().stream().mapToLong(session::address).toArray();
                yield () -> driver.launch(function, launch.blocks(), launch.threads(), session.stream(), addresses);
            }
        };
    }

    @Override
    protected void start(TaskGraph graph) {
        driver.enter();
        starter(graph).accept(session.stream());
    }

    @Override
    protected void start(List<TaskGraph> graphs) {
        driver.enter();
        lanes.run(graphs, this::starter);
    }

    private LongConsumer starter(TaskGraph graph) {
        LongConsumer starter = starters.get(graph);
        if (starter == null) {
            throw unknown(graph);
        }
        return starter;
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
    protected void receive(Buffer state, Program other, Buffer from) {
        if (!(other instanceof CudaProgram peer)) {
            super.receive(state, other, from);
            return;
        }
        peer.driver.enter();
        long ready = peer.session.mark();
        driver.enter();
        session.waitFor(ready);
        driver.copy(session.address(state), peer.driver, peer.session.address(from), state.bytes(), session.stream());
        long copied = session.mark();
        peer.driver.enter();
        peer.session.waitFor(copied);
    }

    @Override
    protected void release() {
        driver.enter();
        session.close();
    }
}
