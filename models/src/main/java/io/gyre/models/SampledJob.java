package io.gyre.models;

import io.gyre.graph.Features;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.MiniBatch;
import io.gyre.runtime.Device;
import io.gyre.runtime.NoRoomException;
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

    /** Where the features lie, and whether scores come from one pass or from chunks. */
    private record Layout(boolean onHost, boolean onePass) {}

    private final SampledSetup setup;
    private @Nullable ChunkedPass chunks;
    private Capacity capacity;
    private SampledProgram compiled;
    private long fetchedBytes;

    SampledJob(SampledSetup setup) {
        this(setup, byTrials(setup));
    }

    SampledJob(SampledSetup setup, Capacity capacity) {
        this.setup = setup;
        this.capacity = capacity;
        compiled = compile();
    }

    /** A sampler of the user's own need not be safe for several threads. */
    private static Capacity byTrials(SampledSetup setup) {
        IntStream trials = IntStream.range(0, TRIALS);
        return Capacity.after(
                (setup.samplesOnDevice() ? trials.parallel() : trials)
                        .mapToObj(trial -> Capacity.of(setup.sample(setup.deal(-trial), 0)))
                        .toList(),
                setup.data().graph());
    }

    private SampledProgram compile() {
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
                return new SampledProgram(setup, capacity, layout.onHost, layout.onePass);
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
        setup.optimizer().restart(compiled.program(), seed, learningRate);
    }

    @Override
    public Losses epoch(long seed) {
        Deal deal = setup.deal(seed);
        int[] order = compiled.order(deal);
        double loss = 0;
        float first = 0;
        fetchedBytes = 0;
        for (int done = 0; done < order.length; ) {
            SampledProgram.Progress progress = compiled.run(deal, order, done);
            first = done == 0 ? progress.firstLoss() : first;
            done += progress.batches();
            loss += progress.loss();
            fetchedBytes += progress.fetchedBytes();
            if (done < order.length) {
                grow(setup.sample(deal, order[done]));
            }
        }
        return new Losses((float) (loss / order.length), first);
    }

    private void grow(MiniBatch batch) {
        Capacity needed = Capacity.of(batch);
        if (capacity.holds(needed) && setup.samplesOnDevice()) {
            throw new IllegalStateException("the device found a larger batch than the host");
        }
        Optimizer.State state = state();
        resize(capacity.grownFor(needed, setup.data().graph()));
        setup.optimizer().restore(compiled.program(), state);
    }

    @Override
    public Optimizer.State state() {
        return setup.optimizer().save(compiled.program());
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
        setup.optimizer().restore(compiled.program(), state);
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
        return compiled.evaluations()
                .map(passes -> passes.validate(compiled.program()))
                .orElseGet(() -> inChunks(weights(), setup.split().valid()));
    }

    @Override
    public Predictions test(Map<String, float[]> weights) {
        return compiled.evaluations()
                .map(passes -> passes.test(compiled.program(), weights))
                .orElseGet(() -> inChunks(weights, setup.split().test()));
    }

    private Predictions inChunks(Map<String, float[]> weights, int[] nodes) {
        return Objects.requireNonNull(chunks).predict(weights, nodes);
    }

    @Override
    public Map<String, float[]> weights() {
        return setup.network().read(compiled.program());
    }

    @Override
    public long bytes() {
        return compiled.program().bytes() + (chunks == null ? 0 : chunks.bytes());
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
        try (SampledProgram _ = compiled) {
            closeChunks();
        }
    }
}
