package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Capacity;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A worker's sampled job. It serves any part, and a task brings all of its state, so tasks may land anywhere and be repeated. */
final class TrainingSite extends Site<TrainingSite.Compiled> {
    private static final long serialVersionUID = 1;

    /** All that the job is made from, besides the model and the data. */
    @SuppressWarnings("ArrayRecordComponent")
    record Recipe(Split split, Objective objective, Sampler.Neighbor sampler, FeatureStore store, Dealer dealer)
            implements Serializable {}

    /** @param initial its capacity before any batch overflowed */
    record Compiled(SampledJob job, Capacity initial) implements AutoCloseable {
        @Override
        public void close() {
            job.close();
        }
    }

    /** What parts have made of a round: sums, but for the largest capacity and memory. */
    record Round(Optimizer.State state, double loss, float firstLoss, long fetchedBytes, Capacity capacity, long bytes)
            implements Serializable {
        Round plus(Round other) {
            return new Round(
                    state.plus(other.state),
                    loss + other.loss,
                    firstLoss + other.firstLoss,
                    fetchedBytes + other.fetchedBytes,
                    capacity.max(other.capacity),
                    Math.max(bytes, other.bytes));
        }
    }

    /** @param weights with the units that a quantized model has measured */
    record Validation(Predictions predictions, Map<String, float[]> weights) implements Serializable {}

    private final Recipe recipe;

    TrainingSite(Workers workers, Description description, Dataset data, Recipe recipe) {
        super(workers, description, data);
        this.recipe = recipe;
    }

    @Override
    LoadOptions loading(Description description) {
        return LoadOptions.defaults()
                .withDirected(description.loading().directed())
                .withWeighted(description.loading().weighted());
    }

    @Override
    Compiled compile(Engine engine, Description description, Dataset data) {
        SampledJob job = new SampledJob(SampledSetup.of(
                List.of(engine),
                description,
                data,
                recipe.split,
                recipe.objective,
                recipe.sampler,
                recipe.store,
                recipe.dealer));
        return new Compiled(job, job.capacity().orElseThrow());
    }

    /** Some steps of a part. Its state counts by the part's share of the training nodes. */
    Round train(
            int part, int gpu, Optimizer.State state, @Nullable Capacity capacity, long epochSeed, int from, int to) {
        return use(gpu, compiled -> {
            SampledJob job = compiled.job;
            job.restore(state, Optional.of(Objects.requireNonNullElse(capacity, compiled.initial)));
            Deal deal = recipe.dealer.deal(epochSeed).get(part);
            Replicas.Progress progress = job.steps(List.of(deal), from, to);
            int parts = recipe.dealer.shares();
            return new Round(
                    job.state().times((float) deal.size() / recipe.dealer.trainers()),
                    progress.loss() / parts,
                    progress.firstLoss() / parts,
                    progress.fetchedBytes(),
                    job.capacity().orElseThrow(),
                    job.bytes());
        });
    }

    Validation validate(int gpu, Map<String, float[]> weights) {
        return use(gpu, compiled -> {
            compiled.job.write(weights);
            return new Validation(compiled.job.validate(), compiled.job.weights());
        });
    }

    Predictions test(int gpu, Map<String, float[]> weights) {
        return use(gpu, compiled -> compiled.job.test(weights));
    }
}
