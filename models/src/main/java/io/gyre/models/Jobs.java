package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.models.batches.Clusters;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** All that decides which kind of job trains a model. */
record Jobs(Engine engine, Sampler sampler, FeatureStore store, Batching batching, Sharing sharing, long seed) {
    /**
     * Does what all runs share, and returns how to compile one.
     *
     * @param reorders whether a job on the whole graph would renumber its nodes
     */
    BiFunction<Description, Split, Job> prepare(
            Dataset data, BiFunction<Description, Split, Objective> objective, BooleanSupplier reorders) {
        if (sampler instanceof Sampler.Sampled sampled) {
            return (description, split) ->
                    sampled(sampled, description, data, split, objective.apply(description, split));
        }
        if (!store.equals(FeatureStore.auto())) {
            throw new InputException(
                    "--transfer, --cache and the other options of the feature store need --sampler neighbor");
        }
        if (!batching.equals(Batching.fixed()) || !sharing.equals(Sharing.replicas(1))) {
            throw new InputException(
                    "--replicas, --workers, --partitioner, --selection and lists of sizes or rates need --sampler neighbor");
        }
        Optional<Clusters> clusters = sampler instanceof Sampler.Cluster cluster
                ? Optional.of(cluster.cut(data.graph(), seed))
                : Optional.empty();
        Arrangement arranged = clusters.isEmpty() && reorders.getAsBoolean()
                ? Arrangement.forLocality(data, engine.log())
                : Arrangement.asGiven(data);
        return (description, split) -> new TrainingJob(
                engine, description, arranged, arranged.arrange(split), objective.apply(description, split), clusters);
    }

    private Job sampled(
            Sampler.Sampled sampled, Description description, Dataset data, Split split, Objective objective) {
        List<int[]> shares =
                sharing.shares(data.graph(), split, description.model().layers(), seed);
        Function<Sampler.Sampled, Job> compile = stage -> {
            Dealer dealer = new Dealer(data.graph(), shares, stage.batchSize(), batching.selection(), seed);
            if (sharing.workers().isEmpty()) {
                return new SampledJob(SampledSetup.of(
                        sharing.engines(engine), description, data, split, objective, stage, store, dealer));
            }
            if (!(stage instanceof Sampler.Neighbor neighbor)) {
                throw new InputException("workers take no sampler of your own (use Sampler.neighbor, or replicas)");
            }
            return new DistributedJob(
                    sharing.workers().get(),
                    sharing.syncEvery(),
                    description,
                    data,
                    new TrainingSite.Recipe(split, objective, neighbor, store, dealer));
        };
        List<Sampler.Sampled> stages = batching.stages(sampled);
        return batching.rule()
                .<Job>map(rule -> new StagedJob(stages, rule, compile))
                .orElseGet(() -> compile.apply(stages.getFirst()));
    }

    boolean isDeterministic() {
        return sharing.workers()
                .map(workers -> workers.engine().deterministic())
                .orElse(engine.deterministic());
    }

    /** For checkpoints, which hold this text. */
    String settings() {
        return switch (sampler) {
                    case Sampler.Full _ -> "full";
                    case Sampler.Cluster cluster ->
                        "cluster, " + cluster.batchSize() + " of "
                                + cluster.parts().stream().boxed().toList();
                    case Sampler.Neighbor neighbor ->
                        "neighbor, " + neighbor.batchSize() + " by " + neighbor.fanouts() + " and " + neighbor.rate();
                    case Sampler.Own own -> "own, " + own.batchSize();
                }
                + batching.settings()
                + sharing.settings();
    }
}
