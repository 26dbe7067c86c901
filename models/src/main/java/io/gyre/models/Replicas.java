package io.gyre.models;

import io.gyre.models.batches.Capacity;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The programs of a sampled job, one for each replica, which take their steps together. One thread starts the work of all. */
final class Replicas implements AutoCloseable {
    /** How far a run of batches got, the sum of their losses, and the first of those. */
    record Progress(int batches, double loss, float firstLoss, long fetchedBytes) {
        Progress then(Progress next) {
            return new Progress(
                    batches + next.batches,
                    loss + next.loss,
                    batches == 0 ? next.firstLoss : firstLoss,
                    fetchedBytes + next.fetchedBytes);
        }
    }

    private final SampledSetup setup;
    private final Optional<Exchange> exchange;
    private final List<SampledProgram> each = new ArrayList<>();

    /**
     * @param evaluates whether the first also has the {@link SampledProgram#evaluations}
     * @throws NoRoomException if they do not fit
     */
    Replicas(SampledSetup setup, Capacity capacity, boolean onHost, boolean evaluates) {
        this.setup = setup;
        int count = setup.engines().size();
        exchange = count == 1 ? Optional.empty() : Optional.of(new Exchange(setup.optimizer(), count));
        try {
            for (int replica = 0; replica < count; replica++) {
                each.add(new SampledProgram(
                        new SampledGraphs.Seat(setup, replica, exchange), capacity, onHost, evaluates && replica == 0));
            }
        } catch (RuntimeException e) {
            try (Replicas _ = this) {
                throw e;
            }
        }
    }

    /** All have the same weights, so this one speaks for them. */
    SampledProgram first() {
        return each.getFirst();
    }

    List<Program> programs() {
        return each.stream().map(SampledProgram::program).toList();
    }

    /** For each replica, the order in which to run its batches. */
    List<int[]> orders(List<Deal> deals) {
        return IntStream.range(0, each.size())
                .mapToObj(replica -> each.get(replica).order(deals.get(replica)))
                .toList();
    }

    /**
     * Runs the batches between two places in the orders, up to the first that does not fit. The host starts them all without looking
     * at any: on the device, such a batch halts training.
     */
    Progress run(List<Deal> deals, List<int[]> orders, int from, int to) {
        List<Program> programs = programs();
        List<Exchange.Graphs> closing = each.stream()
                .flatMap(replica -> replica.graphs().closing.stream())
                .toList();
        long fetched = fetchedByHost();
        int before = setup.optimizer().random(programs.getFirst())[1];
        for (int replica = 0; replica < each.size(); replica++) {
            each.get(replica).graphs().start(programs.get(replica), deals.get(replica), orders.get(replica), from);
        }
        exchange.ifPresent(used -> programs.forEach(used::begin));
        SampledGraphs graphs = first().graphs();
        for (int round = 0; round < graphs.rounds(to - from) && load(deals, orders, from + round); round++) {
            for (SampledProgram replica : each) {
                replica.program().runTogether(replica.graphs().round(round, to - from));
            }
            if (exchange.isPresent() && round >= graphs.rounds(0)) {
                exchange.get().settle(programs, closing);
            }
        }
        int done = setup.optimizer().random(programs.getFirst())[1] - before;
        // Only the host knows of whole blocks, and only a device of the rows that it fetched by itself.
        long bytes = Math.max(
                fetchedByHost() - fetched,
                each.stream().mapToLong(SampledProgram::takeFetchedBytes).sum());
        float[] losses = programs.getFirst().readFloats(graphs.loss);
        return new Progress(done, losses[0], losses[1], bytes);
    }

    private long fetchedByHost() {
        return setup.engines().stream()
                .map(engine -> engine.device().counters())
                .distinct()
                .mapToLong(counters -> counters.get(Counters.Event.FETCHED_BYTES))
                .sum();
    }

    /** Where the host samples, it hands each replica its batch. Returns whether they fit. */
    private boolean load(List<Deal> deals, List<int[]> orders, int place) {
        return setup.samplesOnDevice()
                || IntStream.range(0, each.size())
                        .allMatch(replica ->
                                each.get(replica).load(setup.sample(deals.get(replica), orders.get(replica)[place])));
    }

    @Override
    public void close() {
        if (!each.isEmpty()) {
            try (SampledProgram _ = each.removeLast()) {
                close();
            }
        }
    }
}
