package io.gyre.models;

import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.RowCache;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** One replica of sampled training, compiled for one capacity and one way of spending the device's memory. */
final class SampledProgram implements AutoCloseable {
    /** What a cache of no given size leaves of the free memory, for libraries and for other users of the device. */
    private static final double SPARE = 0.1;

    /** All graphs of one program. */
    private record Traced(
            SampledGraphs graphs,
            Optional<Survey> survey,
            Optional<TaskGraph> filling,
            Optional<Evaluations> evaluations) {}

    private final SampledGraphs.Seat seat;
    private final SampledSetup setup;
    private final Capacity capacity;
    private final Traced traced;
    private final Program program;

    /**
     * @param onHost whether the features lie there
     * @param evaluates whether it also has the {@link #evaluations}
     * @throws NoRoomException if that does not fit
     */
    SampledProgram(SampledGraphs.Seat seat, Capacity capacity, boolean onHost, boolean evaluates) {
        this.seat = seat;
        setup = seat.setup();
        this.capacity = capacity;
        traced = onHost ? traceWithCache(evaluates) : trace(OptionalInt.empty(), evaluates);
        program = seat.replica() == 0 ? traced.graphs.tracer.compile() : traced.graphs.tracer.compileBeside();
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
        Device device = seat.engine().device();
        int given =
                (int) (setup.store().cache().orElse(0) * setup.data().graph().nodes());
        Traced first = trace(OptionalInt.of(given), evaluates);
        if (setup.store().cache().isPresent() || device.computeCapability() == 0) {
            return first;
        }
        long left = (long) ((1 - SPARE) * device.freeBytes() / seat.tenants()) - first.graphs.tracer.bytes();
        return trace(OptionalInt.of(first.graphs.cache.orElseThrow().room(left)), evaluates);
    }

    private Traced trace(OptionalInt cached, boolean evaluates) {
        SampledGraphs graphs = new SampledGraphs(seat, capacity, cached);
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

    private int[] ranking() {
        return Survey.ranked(
                setup.store()
                        .ranking()
                        .orElse(setup.samplesOnDevice() ? FeatureStore.Ranking.PRESAMPLE : FeatureStore.Ranking.DEGREE),
                setup.data().graph(),
                () -> traced.survey
                        .orElseThrow()
                        .appearances(program, setup.dealer().deal(Survey.EPOCH).get(seat.replica())));
    }

    SampledGraphs graphs() {
        return traced.graphs;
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

    /** See {@link RowCache#takeFetchedBytes}. */
    long takeFetchedBytes() {
        return traced.graphs.cache.map(cache -> cache.takeFetchedBytes(program)).orElse(0L);
    }

    /** Takes a batch from the host, if it fits. */
    boolean load(MiniBatch batch) {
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
