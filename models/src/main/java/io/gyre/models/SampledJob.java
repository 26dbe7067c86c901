package io.gyre.models;

import io.gyre.graph.Features;
import io.gyre.models.batches.Capacity;
import io.gyre.runtime.Device;
import io.gyre.runtime.NoRoomException;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Training on sampled batches. It takes the fastest layout that fits the device. A batch that overflows its capacity
 * changes nothing, and the job goes on from it in a larger program.
 */
final class SampledJob implements Job {
    private static final int TRIALS = 4;

    /** For batches whose sizes vary widely, where each one that overflows costs a compilation. */
    private static final int UNEVEN_TRIALS = 16;

    /** Where the features lie, and whether scores come from one pass or from chunks. */
    private record Layout(boolean onHost, boolean onePass) {}

    private final SampledSetup setup;
    private @Nullable ChunkedPass chunks;
    private Capacity capacity;
    private Replicas compiled;
    private long fetchedBytes;

    /** The room that further trials ask for only saves time, so a job that cannot afford it does without. */
    SampledJob(SampledSetup setup) {
        this.setup = setup;
        List<Capacity> trials = trials(setup);
        capacity = after(trials);
        try {
            compiled = compile();
        } catch (NoRoomException e) {
            if (trials.size() == TRIALS) {
                throw e;
            }
            capacity = after(trials.subList(0, TRIALS));
            compiled = compile();
        }
    }

    SampledJob(SampledSetup setup, Capacity capacity) {
        this.setup = setup;
        this.capacity = capacity;
        compiled = compile();
    }

    /** A sampler of the user's own need not be safe for several threads. */
    private static List<Capacity> trials(SampledSetup setup) {
        IntStream trials = IntStream.range(0, setup.isUneven() ? UNEVEN_TRIALS : TRIALS);
        return (setup.samplesOnDevice() ? trials.parallel() : trials)
                .mapToObj(trial -> setup.dealer().deal(-trial).stream()
                        .map(deal -> Capacity.of(setup.sample(deal, 0)))
                        .reduce(Capacity::max)
                        .orElseThrow())
                .toList();
    }

    private Capacity after(List<Capacity> trials) {
        return Capacity.after(trials, setup.data().graph())
                .withSeeds(setup.dealer().batchSize());
    }

    private Replicas compile() {
        NoRoomException refusal = null;
        for (Layout layout : layouts()) {
            try {
                if (!layout.onePass && chunks == null) {
                    chunks = ChunkedPass.within(
                            setup.engine(),
                            setup.description(),
                            setup.data(),
                            setup.engine().device().freeBytes() / 4);
                }
                return new Replicas(setup, capacity, layout.onHost, layout.onePass);
            } catch (NoRoomException e) {
                refusal = e;
            } catch (RuntimeException e) {
                closeChunks();
                throw e;
            }
        }
        closeChunks();
        throw Objects.requireNonNull(refusal);
    }

    /** The fastest first. Those that surely fail are left out, unless there is no other to say why. */
    private List<Layout> layouts() {
        if (setup.network().table().isPresent()) {
            return List.of(new Layout(false, true));
        }
        Device device = setup.engine().device();
        Features features = setup.data().features();
        boolean streams = device.features().contains(Device.Feature.HOST_ROWS);
        boolean quantized = setup.description().model().isQuantized();
        boolean fit = setup.description().fitsAnArray(setup.data())
                && (long) features.rows() * setup.description().features() * Float.BYTES < device.freeBytes();
        List<Layout> layouts = new ArrayList<>();
        for (boolean onHost : List.of(false, true)) {
            boolean allowed = onHost
                    ? streams && setup.store().mode() != FeatureStore.Mode.DEVICE
                    : !setup.store().asksForHost() && fit;
            if (allowed && (quantized || (fit && onHost == setup.store().asksForHost()))) {
                layouts.add(new Layout(onHost, true));
            }
            if (allowed && streams && !quantized) {
                layouts.add(new Layout(onHost, false));
            }
        }
        return layouts.isEmpty() ? List.of(new Layout(false, true)) : layouts;
    }

    @Override
    public void restart(long seed, float learningRate) {
        restore(setup.optimizer().initial(seed, learningRate), Optional.empty());
    }

    @Override
    public Losses epoch(long seed) {
        int batches = setup.dealer().batches();
        Replicas.Progress progress = steps(setup.dealer().deal(seed), 0, batches);
        fetchedBytes = progress.fetchedBytes();
        return new Losses((float) (progress.loss() / batches), progress.firstLoss());
    }

    /** Some steps of an epoch, with a deal for each replica. */
    Replicas.Progress steps(List<Deal> deals, int from, int to) {
        List<int[]> orders = compiled.orders(deals);
        Replicas.Progress progress = compiled.run(deals, orders, from, to);
        while (from + progress.batches() < to) {
            int place = from + progress.batches();
            grow(IntStream.range(0, deals.size())
                    .mapToObj(replica -> Capacity.of(setup.sample(deals.get(replica), orders.get(replica)[place])))
                    .reduce(Capacity::max)
                    .orElseThrow());
            progress = progress.then(compiled.run(deals, orders, place, to));
        }
        return progress;
    }

    private void grow(Capacity needed) {
        if (capacity.holds(needed) && setup.samplesOnDevice()) {
            throw new IllegalStateException("the device found a larger batch than the host");
        }
        Optimizer.State state = state();
        resize(capacity.grownFor(needed, setup.data().graph()));
        restore(state, Optional.empty());
    }

    @Override
    public Optimizer.State state() {
        return setup.optimizer().save(compiled.first().program());
    }

    @Override
    public Optional<Capacity> capacity() {
        return Optional.of(capacity);
    }

    @Override
    public void restore(Optimizer.State state, Optional<Capacity> wanted) {
        if (wanted.isPresent() && !wanted.get().equals(capacity)) {
            resize(wanted.get());
        }
        compiled.programs().forEach(program -> setup.optimizer().restore(program, state));
    }

    /** The new program starts with no state. */
    private void resize(Capacity wanted) {
        capacity = wanted;
        compiled.close();
        closeChunks();
        compiled = compile();
    }

    @Override
    public Predictions validate() {
        return compiled.first()
                .evaluations()
                .map(passes -> passes.validate(compiled.first().program()))
                .orElseGet(() -> inChunks(weights(), setup.split().valid()));
    }

    @Override
    public Predictions test(Map<String, float[]> weights) {
        return compiled.first()
                .evaluations()
                .map(passes -> passes.test(compiled.first().program(), weights))
                .orElseGet(() -> inChunks(weights, setup.split().test()));
    }

    private Predictions inChunks(Map<String, float[]> weights, int[] nodes) {
        return Objects.requireNonNull(chunks).predict(weights, nodes);
    }

    @Override
    public Map<String, float[]> weights() {
        return setup.network().read(compiled.first().program());
    }

    /** Gives the first replica other weights, to be validated. */
    void write(Map<String, float[]> weights) {
        setup.network().write(compiled.first().program(), weights);
    }

    @Override
    public long bytes() {
        return compiled.programs().stream().mapToLong(Program::bytes).sum() + (chunks == null ? 0 : chunks.bytes());
    }

    @Override
    public long fetchedBytes() {
        return fetchedBytes;
    }

    private void closeChunks() {
        if (chunks != null) {
            chunks.close();
            chunks = null;
        }
    }

    @Override
    public void close() {
        try (Replicas _ = compiled) {
            closeChunks();
        }
    }
}
