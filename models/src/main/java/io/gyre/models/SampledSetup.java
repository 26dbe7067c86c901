package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Split;
import io.gyre.kernels.Engine;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.models.batches.BlockSampler;
import io.gyre.models.batches.MiniBatch;
import io.gyre.models.batches.NeighborSampler;
import io.gyre.models.layers.Network;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.Optional;

/**
 * All of a sampled job that outlasts its programs.
 *
 * @param engines one for each replica
 * @param fanouts empty if only the host can sample
 * @param host finds the batches that the device does
 */
record SampledSetup(
        List<Engine> engines,
        Description description,
        Dataset data,
        Split split,
        WholeInput input,
        Network network,
        Optimizer optimizer,
        Buffer classWeights,
        FeatureStore store,
        Dealer dealer,
        List<Fanout> fanouts,
        BlockSampler host) {
    static SampledSetup of(
            List<Engine> engines,
            Description description,
            Dataset data,
            Split split,
            Objective objective,
            Sampler.Sampled sampler,
            FeatureStore store,
            Dealer dealer) {
        Engine engine = engines.getFirst();
        store.requireOffered(engine.device());
        List<Fanout> fanouts = sampler instanceof Sampler.Neighbor neighbor
                ? neighbor.hops(description.model().layers())
                : List.of();
        if (fanouts.isEmpty()
                && (store.window() > 1
                        || store.ranking().equals(Optional.of(FeatureStore.Ranking.PRESAMPLE))
                        || store.pipeline().orElse(FeatureStore.Pipeline.NONE) != FeatureStore.Pipeline.NONE)) {
            throw new InputException(
                    "a sampler of your own takes no window, pre-sampling or pipeline (leave those out of the feature store)");
        }
        Network network = description.network();
        if (network.table().isPresent() && store.asksForHost()) {
            throw new InputException(
                    data.name()
                            + ": has no features, and learned embeddings stay on the device (leave out --transfer and --cache)");
        }
        return new SampledSetup(
                engines,
                description,
                data,
                split,
                WholeInput.forTraining(engine, description, network, data, Buffer.NO_INTS),
                network,
                new Optimizer(network, objective),
                objective.weights(),
                store,
                dealer,
                fanouts,
                sampler instanceof Sampler.Own own ? own.sampler() : new NeighborSampler(data.graph(), fanouts));
    }

    boolean samplesOnDevice() {
        return !fanouts.isEmpty();
    }

    /** The first replica's. */
    Engine engine() {
        return engines.getFirst();
    }

    /** What each seed's loss counts for: the same whichever batch it is in, and so that a mean step's add up to 1. */
    float seedWeight() {
        return (float) (dealer.batches() * (dealer.shares() / engines.size())) / dealer.trainers();
    }

    /** A rate lets single hubs decide a batch's size, and clusters differ as the graph's regions do. */
    boolean isUneven() {
        return dealer.selection() == Selection.CLUSTER || fanouts.stream().anyMatch(fanout -> fanout.millionths() > 0);
    }

    MiniBatch sample(Deal deal, int batch) {
        return deal.sample(batch, host, data.graph(), description.model().layers());
    }

    /** Whether the first layer computes anything for each source, or only reads their features. */
    boolean transformsSources() {
        Model model = description.model();
        return model.kind() == Model.Kind.GAT || model.isQuantized() || model.form() != Model.Form.STACK;
    }
}
