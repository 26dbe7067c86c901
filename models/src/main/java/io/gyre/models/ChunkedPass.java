package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.Chunks;
import io.gyre.models.batches.Hops;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.HostRows;
import io.gyre.runtime.NoRoomException;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Exact inference on a graph that is too large for one pass. Layers run one after the other, each over chunks of the nodes
 * that the next one needs, and their outputs wait on the host, outside the heap.
 */
final class ChunkedPass implements AutoCloseable {
    /** More memory hardly saves any transfers. */
    private static final long MOST_BYTES = 4L << 30;

    private record Stage(TaskGraph fetch, TaskGraph compute, Buffer output, int columns) {}

    /** A layer's output for some nodes. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Outputs(MemorySegment values, int[] rowOfNode) {}

    private final Description description;
    private final Graph graph;
    private final Network network;
    private final Capacity capacity;
    private final Hops hops;
    private final Buffer header = Buffer.state(Element.INT, 2);
    private final List<Stage> stages = new ArrayList<>();
    private final Program program;
    private volatile Outputs below = new Outputs(MemorySegment.NULL, new int[0]);

    /** With the largest chunks that take no more than so many bytes, or else with the smallest. */
    static ChunkedPass within(Engine engine, Description description, Dataset data, long bytes) {
        Graph graph = data.graph();
        long budget = Math.min(bytes, MOST_BYTES);
        int width = Math.max(
                description.features(),
                Math.max(
                        description.model().hidden(),
                        description.target().names().size()));
        int largestDegree = graph.largestDegree();
        int least = Math.min(graph.nodes(), largestDegree + 1);
        for (long room = budget; ; room = room * 2 / 3) {
            int sources = Math.clamp(room / Float.BYTES / width, least, graph.nodes());
            int targets = sources == graph.nodes() && sources > least
                    ? sources
                    : Math.clamp(
                            2L * sources * graph.nodes() / (graph.nodes() + (long) graph.sources().length), 1, sources);
            int edges = Math.clamp(room / 32, Math.max(1, largestDegree), Math.max(1, graph.sources().length));
            Capacity capacity =
                    new Capacity(targets, List.of(new Capacity.Hop(sources - targets, edges)), graph.weights() != null);
            boolean smallest = sources == least && edges <= least;
            try {
                return new ChunkedPass(
                        smallest ? engine : engine.withDevice(engine.device().capped(budget)),
                        description,
                        data,
                        capacity);
            } catch (NoRoomException e) {
                if (smallest) {
                    throw new NoRoomException(
                            e.need() + ", to score a node with " + largestDegree + " neighbours",
                            "free more memory, raise --gpu-memory, or use narrower layers");
                }
            }
        }
    }

    ChunkedPass(Engine engine, Description description, Dataset data, Capacity capacity) {
        this.description = description;
        this.capacity = capacity;
        graph = data.graph();
        network = description.network();
        hops = new Hops(capacity);
        Block block = new Block(engine, graph, data.ids()).sample(hops.layers().getFirst(), graph.largestDegree());
        Tracer tracer = new Tracer(engine.planner());
        int rows = capacity.rows(1);
        Buffer input = Buffer.state(
                Element.FLOAT,
                (long) rows
                        * Math.max(description.features(), description.model().hidden()));
        HostRows from = description.rows(data);
        for (int stage = 0; stage < network.stages(); stage++) {
            TaskGraph fetch = tracer.begin("transfer")
                    .end(new Task.Fetch(from, new Transfer.Extract(), header, hops.nodes(), input));
            Trace trace = tracer.begin("layer");
            Tensor result = network.stage(stage, block, Tensor.of(input, rows, from.columns()));
            Buffer output = trace.keep(result);
            stages.add(new Stage(fetch, trace.end(), output, result.columns()));
            from = new HostRows(
                    graph.nodes(),
                    result.columns(),
                    (node, into) -> MemorySegment.copy(
                            below.values,
                            ValueLayout.JAVA_FLOAT,
                            (long) below.rowOfNode[node] * into.length * Float.BYTES,
                            into,
                            0,
                            into.length));
        }
        program = tracer.compileBeside();
    }

    Predictions predict(Map<String, float[]> weights, int[] nodes) {
        int columns = stages.getLast().columns;
        return Readout.of(run(weights, nodes, stages.size()), nodes.length, columns, description.target());
    }

    /** The result of so many stages, with a row for each of the nodes, of which none may be listed twice. */
    @SuppressWarnings("MustBeClosedChecker") // The lives of the arenas overlap, so the finally block closes them.
    float[] run(Map<String, float[]> weights, int[] nodes, int depth) {
        network.write(program, weights);
        Deque<int[]> needed = new ArrayDeque<>(List.of(nodes));
        for (int stage = depth - 1; stage > 0; stage--) {
            needed.push(hasEdges(stage) ? Chunks.around(graph, needed.getFirst()) : needed.getFirst());
        }
        float[] result = new float[Features.elements(nodes.length, stages.get(depth - 1).columns)];
        Deque<Arena> open = new ArrayDeque<>();
        try {
            for (int stage = 0; stage < depth - 1; stage++) {
                int[] targets = needed.pop();
                open.add(Arena.ofShared());
                MemorySegment values = open.getLast()
                        .allocate(ValueLayout.JAVA_FLOAT, (long) targets.length * stages.get(stage).columns);
                fill(stage, targets, values);
                int[] rowOfNode = new int[graph.nodes()];
                IntStream.range(0, targets.length).forEach(row -> rowOfNode[targets[row]] = row);
                below = new Outputs(values, rowOfNode);
                if (open.size() > 1) {
                    open.remove().close();
                }
            }
            fill(depth - 1, nodes, MemorySegment.ofArray(result));
        } finally {
            open.forEach(Arena::close);
        }
        return result;
    }

    private boolean hasEdges(int stage) {
        return stage < description.model().layers();
    }

    private void fill(int index, int[] targets, MemorySegment values) {
        Stage stage = stages.get(index);
        long written = 0;
        for (Chunks chunks = new Chunks(graph, targets, capacity, hasEdges(index)); chunks.hasNext(); ) {
            MiniBatch chunk = chunks.next();
            hops.load(program, chunk);
            program.write(header, new int[] {chunk.nodes().length, 0});
            program.run(stage.fetch);
            program.run(stage.compute);
            MemorySegment.copy(
                    program.readFloats(stage.output),
                    0,
                    values,
                    ValueLayout.JAVA_FLOAT,
                    written * Float.BYTES,
                    chunk.seeds() * stage.columns);
            written += (long) chunk.seeds() * stage.columns;
        }
    }

    long bytes() {
        return program.bytes();
    }

    @Override
    public void close() {
        program.close();
    }
}
