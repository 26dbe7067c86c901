package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.models.batches.Neighborhood;
import io.gyre.runtime.HostRows;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * A model bound to one graph, which scores nodes by id on the CPU. Each call computes only the neighbourhood that its nodes
 * need, and gives what {@link TrainedModel#predict} does, to rounding. It is immutable, any number of threads may use it at
 * once, and it needs no closing.
 */
public final class Scorer {
    private static final int UNKNOWN = -1;

    private final Inference inference;
    private final Dataset data;
    private final HostRows inputs;
    private final Object2IntOpenHashMap<String> nodes;

    /** Whatever would keep a node from being scored is refused here, and not in a later call. */
    Scorer(Inference inference) {
        this.inference = inference;
        data = inference.data();
        Description description = inference.description();
        var _ = inference.engine().planner();
        inputs = description.rows(data);
        if (description.model().isQuantized()) {
            var _ = description.input(data);
        }
        nodes = new Object2IntOpenHashMap<>(data.graph().nodes());
        nodes.defaultReturnValue(UNKNOWN);
        for (int node = 0; node < data.graph().nodes(); node++) {
            nodes.put(data.ids().get(node), node);
        }
        if (!nodes.isEmpty()) {
            var _ = predict(new int[1]);
        }
    }

    /** Whether the graph has a node of this id. */
    public boolean has(String id) {
        return nodes.containsKey(id);
    }

    /** An id that the graph lacks is an {@link InputException}. */
    public Score score(String id) {
        return score(List.of(id)).getFirst();
    }

    /** A score for each id, in their order. Nodes that lie close together cost less in one call than in several. */
    public List<Score> score(List<String> ids) {
        List<String> asked = List.copyOf(ids);
        return asked.isEmpty()
                ? List.of()
                : predict(asked.stream().mapToInt(this::node).toArray()).scores(asked::get);
    }

    /** A score for each node, in the data's order. */
    public List<Score> scoreAll() {
        return inference.predict(Sampler.full()).scores(data.ids());
    }

    private int node(String id) {
        int node = nodes.getInt(id);
        if (node == UNKNOWN) {
            throw new InputException(data.name() + ": has no node \"" + id + "\" (ids are compared as text)");
        }
        return node;
    }

    private Predictions predict(int[] centres) {
        Neighborhood around = new Neighborhood(
                data.graph(), centres, inference.description().model().layers());
        float[] rows = new float[Features.elements(around.nodes(), inputs.columns())];
        inputs.gather(around::node, around.nodes(), MemorySegment.ofArray(rows));
        return inference.predict(
                around, rows, Arrays.stream(centres).map(around::row).toArray());
    }
}
