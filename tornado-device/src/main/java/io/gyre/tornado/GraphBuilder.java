package io.gyre.tornado;

import io.gyre.ptx.lowering.Entry;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;

/** Adds Gyre's tasks to one TornadoVM graph: warp kernels as prebuilt PTX, and all others for TornadoVM to compile. */
final class GraphBuilder {
    private final MixedGraph graph;
    private final Path folder;
    private final Function<Buffer, Object> arrays;
    private final Map<List<Object>, String> prebuiltIds = new HashMap<>();
    private int tasks;

    /** @param folder takes the PTX, which TornadoVM reads only from files */
    GraphBuilder(String name, Path folder, Function<Buffer, Object> arrays) {
        graph = new MixedGraph(name);
        this.folder = folder;
        this.arrays = arrays;
    }

    TaskGraph graph() {
        return graph;
    }

    void add(Schedule.Step step) {
        switch (step) {
            case Schedule.Fence fence ->
                prebuilt(nextId("fence"), fence.buffers(), 1, 1, entry -> emptyKernel(entry, fence.arguments()));
            case Schedule.Work work -> add(work.task());
        }
    }

    private void add(Task.Launch task) {
        if ((long) task.blocks() * task.threads() > Integer.MAX_VALUE) {
            throw new RefusedException(
                    task.name() + " needs 2^31 threads or more, which TornadoVM cannot launch (use the cuda device)");
        }
        String id = nextId(task.name());
        Method method = task.kernel().method();
        switch (task) {
            case Task.Warps warps ->
                prebuilt(
                        prebuiltIds.computeIfAbsent(signature(warps), _ -> id),
                        warps.buffers(),
                        warps.blocks(),
                        warps.threads(),
                        warps::ptx);
            case Task.Loop loop -> {
                Object[] arguments = arguments(task, 0, loop.count());
                naming(task, () -> graph.addLoop(id, method, arguments, loop.blocks(), loop.threads()));
            }
            case Task.Groups groups -> {
                Object[] arguments = arguments(task, new KernelContext());
                naming(task, () -> graph.addKernel(id, method, arguments));
                graph.setGrid(id, groups.blocks(), groups.threads());
            }
        }
    }

    /** TornadoVM caches code under a task's id, so launches that differ only in their buffers share one, and are assembled once. */
    private List<Object> signature(Task.Warps warps) {
        List<Integer> lengths =
                warps.buffers().stream().map(arrays).map(Array::getLength).toList();
        return List.of(warps.calls(), warps.blocks(), warps.threads(), lengths);
    }

    private Object[] arguments(Task.Launch task, Object... leading) {
        // Only a write hangs it, and a bundle is the host's to fill.
        List<Buffer> writable = task.buffers().stream()
                .filter(buffer ->
                        buffer.role() != Buffer.Role.CONSTANT && buffer.bundle().isEmpty())
                .toList();
        if (Set.copyOf(writable).size() < writable.size()) {
            throw new RefusedException(
                    task.name() + " is given one buffer twice, on which TornadoVM may hang (pass it once)");
        }
        List<Object> arguments = new ArrayList<>(List.of(leading));
        for (Object argument : task.kernel().arguments()) {
            arguments.add(
                    switch (argument) {
                        case Buffer buffer -> arrays.apply(buffer);
                        // TornadoVM can bake in a boolean but not launch with one; in bytecode it is an int anyway.
                        case Boolean flag -> flag ? 1 : 0;
                        case Number number -> number;
                        default ->
                            throw new RefusedException(task.name() + " takes a record, which TornadoVM cannot pass");
                    });
        }
        return arguments.toArray();
    }

    /** Runs a stage of TornadoVM's compiler, whose failures seldom name the task. */
    static void naming(Task task, Runnable compile) {
        try {
            compile.run();
        } catch (RuntimeException | Error e) {
            String reason = String.valueOf(e.getMessage())
                    .replaceAll("\\e\\[\\d+m|(?s)Stacktrace.*", "")
                    .replaceAll("\\s+", " ");
            if (reason.contains("LocalVariableTable")) {
                reason = "it finds @Parallel only in classes that have debug information (compile with javac -g)";
            }
            throw new RefusedException("TornadoVM cannot compile " + task.name() + ": " + reason.strip(), e);
        }
    }

    private void prebuilt(String id, List<Buffer> buffers, int blocks, int threads, Function<Entry, String> ptx) {
        // TornadoVM looks for an entry that is named after the graph, the task, and each array's type and length.
        StringBuilder entry = new StringBuilder(graph.getTaskGraphName() + "_" + id + "_ptx");
        Object[] arguments = buffers.stream().map(arrays).toArray();
        for (Object array : arguments) {
            entry.append('_').append(array.getClass().componentType()).append(Array.getLength(array));
        }
        Path file = folder.resolve(graph.getTaskGraphName() + "_" + id + ".ptx");
        try {
            if (Files.notExists(file)) {
                Files.writeString(
                        file,
                        ptx.apply(new Entry(
                                entry.toString().toLowerCase(Locale.ROOT), 1, TornadoDevice.HEADER_BYTES, true)));
            }
            graph.addPrebuilt(id, "ptx", file, arguments);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        graph.setGrid(id, blocks, threads);
    }

    private String nextId(String name) {
        return identifier(name) + "_" + tasks++;
    }

    static String identifier(String name) {
        return name.replaceAll("\\W", "_");
    }

    /** It takes any number of arrays, which no Java method can. */
    private static String emptyKernel(Entry entry, int arrays) {
        return IntStream.range(0, entry.skippedParameters() + arrays)
                .mapToObj(i -> ".param .u64 unused" + i)
                .collect(Collectors.joining(", ", ".visible .entry " + entry.name() + "(", ") { ret; }\n"));
    }
}
