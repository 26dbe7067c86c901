package io.gyre.tornado;

import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Counters;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/**
 * One TornadoVM execution plan. Its first graph allocates every buffer and keeps it on the device. Each task graph
 * becomes one or more graphs that hold no transfers, so that they can be captured as CUDA graphs. Each state buffer has
 * a graph that uploads it. A graph takes its buffers from whichever graph ran last, so each consumes them all.
 *
 * <p>TornadoVM prints the driver's errors and carries on. So every graph also counts its runs on the device, and a count
 * that does not advance is an exception.
 */
final class TornadoProgram extends Program {
    /** The first graph must name them all, with four of its 1024 nodes for each. */
    private static final int MOST_BUFFERS = 250;

    /** A kernel's name has up to 16 characters for each of its buffers, and may have 2048. */
    private static final int BUFFERS_IN_A_NAME = 100;

    /** One of the plan's graphs. */
    private record Piece(int index, String name, List<Task.Launch> tasks, int launches) {}

    private final Buffer beats = Buffer.state(Buffer.Element.INT, 1);
    private final CaptureWindow window = new CaptureWindow();
    private final Set<Integer> started = new HashSet<>();
    private final Mirrors mirrors;
    private final Path folder;
    private final List<ImmutableTaskGraph> built = new ArrayList<>();
    private final Map<TaskGraph, List<Piece>> pieces = new HashMap<>();
    private final Map<Buffer, Piece> uploads = new HashMap<>();
    private final Piece allocation;
    private final TornadoExecutionPlan execution;
    /** Any result reads from the graph that ran last. */
    private final TornadoExecutionResult results;

    private int expectedBeats;

    /** @param adjust may change each graph that is to be captured */
    TornadoProgram(MemoryPlan plan, List<TaskGraph> graphs, Counters counters, Consumer<GraphBuilder> adjust) {
        super(plan, counters);
        if (plan.allocations().size() > MOST_BUFFERS) {
            throw new RefusedException("the job has more buffers than TornadoVM's " + MOST_BUFFERS
                    + " (use fewer layers, or the cuda device)");
        }
        mirrors = new Mirrors(plan, beats);
        folder = temporaryFolder();
        try {
            allocation = allocation();
            for (TaskGraph graph : graphs) {
                pieces.put(
                        graph,
                        Schedule.of(graph, plan).stream()
                                .map(steps -> piece(graph.name(), steps, adjust))
                                .toList());
            }
            plan.allocations().stream()
                    .filter(buffer -> buffer.role() == Buffer.Role.STATE)
                    .forEach(this::addUpload);
            execution = new TornadoExecutionPlan(built.toArray(ImmutableTaskGraph[]::new));
            window.spend(mirrors.buffers().size());
            results = execute(allocation);
        } catch (RuntimeException e) {
            deleteFolder();
            throw e;
        }
    }

    static void heartbeat(int[] beats) {
        if (Grid.thread() == 0) {
            beats[0]++;
        }
    }

    private Piece allocation() {
        GraphBuilder builder = builder("allocate");
        for (Buffer buffer : mirrors.buffers()) {
            boolean scratch = buffer.role() == Buffer.Role.SCRATCH;
            builder.graph()
                    .transferToDevice(
                            scratch ? DataTransferMode.UNDER_DEMAND : DataTransferMode.FIRST_EXECUTION,
                            mirrors.of(buffer));
        }
        // Only what a task uses is allocated.
        mirrors.buffers().stream()
                .gather(Gatherers.windowFixed(BUFFERS_IN_A_NAME))
                .map(Schedule.Fence::new)
                .forEach(builder::add);
        builder.graph().persistOnDevice(mirrors.all());
        return seal(builder, "allocate", List.of());
    }

    private void addUpload(Buffer state) {
        uploads.put(
                state,
                piece(
                        "upload",
                        List.of(),
                        builder ->
                                builder.graph().transferToDevice(DataTransferMode.EVERY_EXECUTION, mirrors.of(state))));
    }

    private Piece piece(String name, List<Schedule.Step> steps, Consumer<GraphBuilder> adjust) {
        GraphBuilder builder = builder(name);
        builder.graph().consumeFromDevice(mirrors.all());
        steps.forEach(builder::add);
        adjust.accept(builder);
        return seal(builder, name, steps);
    }

    private GraphBuilder builder(String name) {
        String unique = "gyre" + built.size() + "_" + GraphBuilder.identifier(name);
        return new GraphBuilder(unique, folder, mirrors::of);
    }

    private Piece seal(GraphBuilder builder, String name, List<Schedule.Step> steps) {
        builder.add(new Schedule.Work(Task.warps(TornadoProgram.class, "heartbeat", 1, 32, beats)));
        built.add(builder.graph().snapshot());
        List<Task.Launch> tasks = steps.stream()
                .filter(Schedule.Work.class::isInstance)
                .map(step -> ((Schedule.Work) step).task())
                .toList();
        return new Piece(built.size() - 1, name, tasks, steps.size() + 1);
    }

    private Stream<Piece> computing() {
        return pieces.values().stream().flatMap(List::stream);
    }

    /** Runs a graph to its end. TornadoVM compiles its tasks the first time. */
    private TornadoExecutionResult execute(Piece piece) {
        TornadoExecutionResult result;
        try {
            result = execution.withGraph(piece.index).execute();
        } catch (RuntimeException | Error e) {
            piece.tasks.forEach(this::compileAlone);
            throw new IllegalStateException("TornadoVM cannot run " + describe(piece) + ": " + e, e);
        }
        counters().add(Counters.Event.WAITS, 1);
        // Besides its launches: an upload, and the count.
        window.spend(piece.launches + 2);
        int[] counted = (int[]) mirrors.of(beats);
        result.transferToHost((Object) counted);
        if (counted[0] != ++expectedBeats) {
            throw new IllegalStateException(
                    "TornadoVM did not run " + describe(piece) + ": its capture or a kernel failed");
        }
        return result;
    }

    /** TornadoVM often does not say which task it failed on. This finds out. */
    private void compileAlone(Task.Launch task) {
        GraphBuilder builder = builder("alone");
        builder.graph().transferToDevice(DataTransferMode.UNDER_DEMAND, mirrors.all());
        builder.add(new Schedule.Work(task));
        // Nothing is allocated, so there is nothing to close.
        GraphBuilder.naming(task, () -> new TornadoExecutionPlan(builder.graph().snapshot()).withPreCompilation());
    }

    private static String describe(Piece piece) {
        return "the graph " + piece.name + " "
                + piece.tasks.stream().map(Task::name).distinct().toList();
    }

    @Override
    protected void start(TaskGraph graph) {
        List<Piece> own = pieces.get(graph);
        if (own == null) {
            throw unknown(graph);
        }
        for (Piece piece : own) {
            if (started.add(piece.index) && window.tryCapture(piece.launches)) {
                execution.withGraph(piece.index).withCUDAGraph();
            }
            execute(piece);
        }
    }

    @Override
    protected void finish() {}

    @Override
    protected void download(Buffer state, Object array) {
        MixedGraph.enterContext();
        window.spend(1);
        results.transferToHost(mirrors.of(state));
        System.arraycopy(mirrors.of(state), 0, array, 0, state.length());
    }

    @Override
    protected void upload(Buffer state, Object array) {
        System.arraycopy(array, 0, mirrors.of(state), 0, state.length());
        execute(Objects.requireNonNull(uploads.get(state)));
    }

    /** A plan closes only its selected graph. An upload graph would free its buffer a second time. */
    @Override
    protected void release() {
        try {
            MixedGraph.enterContext();
            for (Piece piece : Stream.concat(computing(), Stream.of(allocation)).toList()) {
                execution.withGraph(piece.index).close();
            }
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("TornadoVM cannot free a program", e);
        } finally {
            deleteFolder();
        }
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("gyre-ptx");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void deleteFolder() {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
            Files.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
