package io.gyre.bench;

import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.NodeIds;
import io.gyre.graph.order.Shuffles;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Planner;
import io.gyre.kernels.WrongResultException;
import io.gyre.kernels.sampling.Append;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.Hops;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Wiring;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sampling of one batch, with its id maps. In the {@code sampling} suite the rows are the ways to map ids, beside the
 * host's sampler. In {@code block}, the row is making the batch's blocks, beside sampling it.
 */
final class SamplingComparison implements Comparison {
    static final String SAMPLING = "sampling";
    static final String BLOCK = "block";

    /** Blocks are made so often in one call, since a call takes longer to time than to make them. */
    private static final int BLOCK_REPEATS = 1000;

    private final String name;
    private final Engine engine;
    private final Request request;
    private final Jmh jmh;

    @SuppressWarnings("ArrayRecordComponent")
    private record Subject(String input, Graph graph, List<Fanout> fanouts, int[] seeds, MiniBatch expected) {}

    SamplingComparison(String name, Engine engine, Request request, Jmh jmh) {
        Comparison.requireDefaultKernels(engine, name);
        request.allow("--data", "--batch-size", "--fanout");
        this.name = name;
        this.engine = engine;
        this.request = request;
        this.jmh = jmh;
    }

    /** The model and its width play no part. */
    @Override
    public List<String> inputs() {
        return request.batches().cases(request).stream()
                .map(wanted -> wanted.toString().split(":", 3)[2])
                .distinct()
                .toList();
    }

    @Override
    public List<Measurement> run(String input) {
        Batches.Case wanted = Batches.Case.parse("gcn:1:" + input);
        Graph graph = Datasets.graph(wanted.graph(), LoadOptions.defaults());
        int[] seeds = Arrays.stream(Shuffles.of(graph.nodes(), new SplittableRandom(0)))
                .limit(wanted.sampler().batchSize())
                .toArray();
        List<Fanout> fanouts = wanted.sampler().hops(wanted.layers());
        NeighborSampler host = new NeighborSampler(graph, fanouts);
        Subject subject = new Subject(input, graph, fanouts, seeds, host.sample(seeds, 0));
        if (name.equals(BLOCK)) {
            return List.of(blocks(subject, onDevice(subject, "sampling", engine)));
        }
        double peer = jmh.time(input, "host", engine, 1, () -> new Call.Work(() -> host.sample(seeds, 0), () -> {}));
        Capacity size = Capacity.of(subject.expected);
        Map<String, Double> details = new TreeMap<>(Map.of(
                "nodes",
                (double) subject.expected.nodes().length,
                "edges",
                size.hops().stream().mapToDouble(Capacity.Hop::edges).sum()));
        boolean gpu = engine.device().features().contains(Device.Feature.WARP_KERNELS);
        return (!gpu
                        ? List.of(Planner.DEFINITION)
                        : engine.deterministic() ? List.of("ordered") : List.of("fused", "ordered"))
                .stream()
                        .map(map -> row(
                                input,
                                map,
                                onDevice(subject, map, engine.withForced(List.of("idmap:" + map))),
                                "host",
                                peer,
                                details))
                        .toList();
    }

    private double onDevice(Subject subject, String variant, Engine used) {
        Hops hops = new Hops(Capacity.after(List.of(Capacity.of(subject.expected)), subject.graph));
        Tracer tracer = new Tracer(used.planner());
        Trace trace = tracer.begin("sample");
        trace.add(new Append(Buffer.constant(subject.seeds), hops.nodes(), 0));
        SparseMatrix edges =
                new Block(used, subject.graph, NodeIds.numbered()).links().matrix();
        hops.sample(trace, edges, subject.fanouts, true, Buffer.constant(new int[2]), Buffer.state(Element.INT, 1));
        TaskGraph graph = trace.end();
        try (Program program = tracer.compile()) {
            program.run(graph);
            int[] nodes = program.readInts(hops.nodes());
            for (int layer = 0; layer < subject.fanouts.size(); layer++) {
                Wiring found = hops.layers().get(layer);
                Wiring expected = subject.expected.blocks().get(layer).wiring();
                if (!Arrays.equals(
                        edges(nodes, program.readInts(found.rows()), program.readInts(found.edgeSources())),
                        edges(
                                subject.expected.nodes(),
                                expected.offsets(),
                                expected.edgeSources().constantInts()))) {
                    throw new WrongResultException(variant + " does not draw the edges that the host does");
                }
            }
        }
        int repeats = Replay.repeatsFor(Replay.roughMicros(used.device(), graph.tasks()));
        return jmh.time(subject.input, variant, used, repeats, () -> {
            Replay replay = new Replay(used.device(), List.of(), graph.tasks(), repeats);
            return new Call.Work(replay::run, replay::close);
        });
    }

    /** By the numbers that their ends have in the graph, sorted. */
    private static long[] edges(int[] nodes, int[] offsets, int[] sources) {
        return IntStream.range(0, offsets.length - 1)
                .parallel()
                .boxed()
                .flatMapToLong(row -> IntStream.range(offsets[row], offsets[row + 1])
                        .mapToLong(edge -> (long) nodes[row] << Integer.SIZE | nodes[sources[edge]]))
                .sorted()
                .toArray();
    }

    private Measurement blocks(Subject subject, double samplingMicros) {
        List<Wiring> given =
                subject.expected.blocks().stream().map(Block::wiring).toList();
        Block[] made = new Block[BLOCK_REPEATS * given.size()];
        Runnable make = () -> Arrays.setAll(made, i -> {
            Wiring arrays = given.get(i % given.size());
            return Block.ofRows(
                    arrays.targets(),
                    arrays.sources(),
                    arrays.offsets(),
                    arrays.edgeSources().constantInts());
        });
        make.run();
        new MiniBatch(subject.expected.nodes(), List.of(made).subList(0, given.size()))
                .validate(subject.graph, given.size());
        Counters counters = engine.device().counters();
        List<Counters.Event> events = List.of(
                Counters.Event.ALLOCATIONS, Counters.Event.COPIES, Counters.Event.LAUNCHES, Counters.Event.WAITS);
        Map<Counters.Event, Long> before = events.stream().collect(Collectors.toMap(event -> event, counters::get));
        double micros = jmh.time(subject.input, "view", engine, BLOCK_REPEATS, () -> new Call.Work(make, () -> {}));
        Map<String, Double> details = new TreeMap<>(Map.of("percentOfSampling", 100 * micros / samplingMicros));
        before.forEach((event, count) ->
                details.put(event.name().toLowerCase(Locale.ROOT), (double) (counters.get(event) - count)));
        return row(subject.input, "view", micros, "sampling", samplingMicros, details);
    }

    private Measurement row(
            String input, String variant, double micros, String peer, double peerMicros, Map<String, Double> details) {
        return new Measurement(
                name,
                input,
                variant,
                engine.device().name(),
                engine.device().card(),
                micros,
                0,
                0,
                peer,
                peerMicros,
                OptionalDouble.empty(),
                details);
    }

    @Override
    public Optional<Point> place(Measurement measurement) {
        return Optional.empty();
    }
}
