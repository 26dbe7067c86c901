package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.order.Shuffles;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.MiniBatch;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Sampled training, compiled for one capacity and one way of spending the device's memory. */
final class SampledProgram implements AutoCloseable {
    /** What a cache of no given size leaves of the free memory, for libraries and for other users of the device. */
    private static final double SPARE = 0.1;

    /** How far a run of batches got, the sum of their losses, and the first of those. */
    record Progress(int batches, double loss, float firstLoss, long fetchedBytes) {}

    /** All graphs of one program. */
    private record Traced(
            SampledGraphs graphs,
            Optional<Survey> survey,
            Optional<TaskGraph> filling,
            Optional<Evaluations> evaluations) {}

    private final SampledSetup setup;
    private final Capacity capacity;
    private final Traced traced;
    private final Program program;

    /**
     * @param onHost whether the features lie there
     * @param evaluates whether it also has the {@link #evaluations}
     * @throws NoRoomException if that does not fit
     */
    SampledProgram(SampledSetup setup, Capacity capacity, boolean onHost, boolean evaluates) {
        this.setup = setup;
        this.capacity = capacity;
        traced = onHost ? traceWithCache(evaluates) : trace(OptionalInt.empty(), evaluates);
        program = traced.graphs.tracer.compile();
        try {
            traced.graphs.cache.ifPresent(cache ->
                    cache.fill(program, traced.filling.orElseThrow(), cache.cached() == 0 ? new int[0] : ranking()));
        } catch (RuntimeException e) {
            try (program) {
                throw e;
            }
        }
        setup.engine()
                .log()
                .accept(traced.graphs
                                .cache
                                .map(cache -> "features on the host, with " + cache.cached() + " rows cached")
                                .orElse("features on the device")
                        + "; room for " + capacity.rows(capacity.hops().size()) + " nodes in a batch");
    }

    /** The cpu device gains nothing from a cache. */
    private Traced traceWithCache(boolean evaluates) {
        Device device = setup.engine().device();
        int given =
                (int) (setup.store().cache().orElse(0) * setup.data().graph().nodes());
        Traced first = trace(OptionalInt.of(given), evaluates);
        if (setup.store().cache().isPresent() || device.computeCapability() == 0) {
            return first;
        }
        long left = (long) ((1 - SPARE) * device.freeBytes()) - first.graphs.tracer.bytes();
        return trace(OptionalInt.of(first.graphs.cache.orElseThrow().room(left)), evaluates);
    }

    private Traced trace(OptionalInt cached, boolean evaluates) {
        SampledGraphs graphs = new SampledGraphs(setup, capacity, cached);
        return new Traced(
                graphs,
                graphs.cache
                        .filter(_ -> setup.samplesOnDevice())
                        .map(_ -> new Survey(
                                graphs,
                                setup.data().graph().nodes(),
                                setup.store().window())),
                graphs.cache.map(cache -> cache.filling(graphs.tracer.begin("cache"))),
                evaluates
                        ? Optional.of(new Evaluations(
                                graphs.tracer, setup.description(), setup.network(), setup.input(), setup.split()))
                        : Optional.empty());
    }

    /** No epoch has the seed 0, so pre-sampling sees batches of its own. Degrees decide among equals. */
    private int[] ranking() {
        Graph graph = setup.data().graph();
        int[] all = IntStream.range(0, graph.nodes()).toArray();
        FeatureStore.Ranking wanted = setup.store()
                .ranking()
                .orElse(setup.samplesOnDevice() ? FeatureStore.Ranking.PRESAMPLE : FeatureStore.Ranking.DEGREE);
        if (wanted == FeatureStore.Ranking.RANDOM) {
            return Shuffles.of(all, new SplittableRandom(0));
        }
        int[] byDegree = Shuffles.ranked(all, graph.degreesOut());
        return wanted == FeatureStore.Ranking.DEGREE
                ? byDegree
                : Shuffles.ranked(byDegree, traced.survey.orElseThrow().appearances(program, setup.deal(0)));
    }

    Program program() {
        return program;
    }

    Optional<Evaluations> evaluations() {
        return traced.evaluations;
    }

    /** The order in which to run an epoch's batches. */
    int[] order(Deal deal) {
        return traced.survey
                .filter(_ -> setup.store().window() > 1)
                .map(survey -> survey.order(program, deal))
                .orElseGet(() -> IntStream.range(0, deal.batches()).toArray());
    }

    /**
     * Runs the batches from a place in the order on, up to the first that does not fit. The host starts them all without
     * looking at any: on the device, such a batch halts training.
     */
    Progress run(Deal deal, int[] order, int from) {
        SampledGraphs graphs = traced.graphs;
        Counters counters = setup.engine().device().counters();
        long fetched = counters.get(Counters.Event.FETCHED_BYTES);
        int before = setup.optimizer().steps(program);
        program.write(graphs.loss, new float[2]);
        int batches = order.length - from;
        if (setup.samplesOnDevice()) {
            graphs.start(program, deal, order, from);
        }
        for (int round = 0; round < graphs.rounds(batches); round++) {
            if (!setup.samplesOnDevice() && !load(setup.sample(deal, order[from + round]))) {
                break;
            }
            program.runTogether(graphs.round(round, batches));
        }
        int done = setup.optimizer().steps(program) - before;
        // Only the host knows of whole blocks, and only the device of the rows that it fetched by itself.
        long bytes = Math.max(
                counters.get(Counters.Event.FETCHED_BYTES) - fetched,
                graphs.cache.map(cache -> cache.takeFetchedBytes(program)).orElse(0L));
        float[] losses = program.readFloats(graphs.loss);
        return new Progress(done, losses[0], losses[1], bytes);
    }

    private boolean load(MiniBatch batch) {
        boolean fits = capacity.holds(Capacity.of(batch));
        if (fits) {
            traced.graphs.hops().load(program, batch);
        }
        return fits;
    }

    @Override
    public void close() {
        program.close();
    }
}
