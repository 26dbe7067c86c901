package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.models.batches.Capacity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Training on workers, as their driver sees it. In a round each part takes some steps from the same state, and their states are then
 * averaged, Adam's moments too. Only the driver keeps anything between rounds, so a worker that dies costs one round of its part.
 */
final class DistributedJob implements Job {
    private final Workers.Crew<TrainingSite> crew;
    private final Dealer dealer;
    private final Optimizer optimizer;
    private final int syncEvery;
    private final boolean inOrder;
    private Optimizer.State state;
    private Map<String, float[]> validated = Map.of();
    private @Nullable Capacity capacity;
    private long bytes;
    private long fetchedBytes;

    DistributedJob(Workers workers, int syncEvery, Description description, Dataset data, TrainingSite.Recipe recipe) {
        this.syncEvery = syncEvery;
        dealer = recipe.dealer();
        optimizer = new Optimizer(description.network(), recipe.objective());
        inOrder = workers.engine().deterministic();
        state = optimizer.initial(0, 0);
        crew = workers.hire(new TrainingSite(workers, description, data, recipe));
    }

    @Override
    public void restart(long seed, float learningRate) {
        state = optimizer.initial(seed, learningRate);
    }

    @Override
    public Losses epoch(long seed) {
        double loss = 0;
        float first = 0;
        fetchedBytes = 0;
        for (long from = 0; from < dealer.batches(); from += syncEvery) {
            TrainingSite.Round round = crew.reduce(
                    dealer.shares(),
                    steps(state, capacity, seed, (int) from, (int) Math.min(dealer.batches(), from + syncEvery)),
                    TrainingSite.Round::plus,
                    inOrder);
            state = round.state();
            capacity = round.capacity();
            bytes = round.bytes();
            fetchedBytes += round.fetchedBytes();
            loss += round.loss();
            first = from == 0 ? round.firstLoss() : first;
        }
        return new Losses((float) (loss / dealer.batches()), first);
    }

    /** Static, so that the task captures nothing else. */
    private static Workers.Work<TrainingSite, TrainingSite.Round> steps(
            Optimizer.State state, @Nullable Capacity capacity, long seed, int from, int to) {
        return (site, part, gpu) -> site.train(part, gpu, state, capacity, seed, from, to);
    }

    @Override
    public Predictions validate() {
        Map<String, float[]> weights = optimizer.weights(state);
        TrainingSite.Validation validation = crew.once((site, _, gpu) -> site.validate(gpu, weights));
        validated = validation.weights();
        return validation.predictions();
    }

    @Override
    public Predictions test(Map<String, float[]> weights) {
        return crew.once((site, _, gpu) -> site.test(gpu, weights));
    }

    @Override
    public Map<String, float[]> weights() {
        Map<String, float[]> weights = new LinkedHashMap<>(validated);
        weights.putAll(optimizer.weights(state));
        return weights;
    }

    @Override
    public Optimizer.State state() {
        return state;
    }

    @Override
    public Optional<Capacity> capacity() {
        return Optional.ofNullable(capacity);
    }

    @Override
    public void restore(Optimizer.State saved, Optional<Capacity> wanted) {
        state = saved;
        capacity = wanted.orElse(capacity);
    }

    /** That of one worker. */
    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public long fetchedBytes() {
        return fetchedBytes;
    }

    @Override
    public void close() {
        crew.close();
    }
}
