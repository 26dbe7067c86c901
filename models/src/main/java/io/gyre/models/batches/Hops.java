package io.gyre.models.batches;

import io.gyre.kernels.sampling.Append;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.kernels.sampling.IdMap;
import io.gyre.kernels.sampling.Neighbors;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.layers.Wiring;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Bundle;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The buffers that hold one sampled batch on a device, which either sampling or the host fills. */
public final class Hops {
    private final Capacity capacity;
    private final Bundle bundle = new Bundle();
    private final Buffer loadedSeeds;
    private final Buffer nodes;
    /** The seeds' hop first. */
    private final List<Wiring> wirings = new ArrayList<>();

    public Hops(Capacity capacity) {
        this.capacity = capacity;
        loadedSeeds = bundle.add(Element.INT, capacity.seeds());
        nodes = bundle.add(Element.INT, capacity.rows(capacity.hops().size()));
        for (int hop = 0; hop < capacity.hops().size(); hop++) {
            int edges = capacity.hops().get(hop).edges();
            Buffer offsets = bundle.add(Element.INT, capacity.rows(hop) + 1L);
            Buffer weights = capacity.weighted() ? bundle.add(Element.FLOAT, edges) : Buffer.NO_FLOATS;
            wirings.add(new Wiring(
                    capacity.rows(hop),
                    capacity.rows(hop + 1),
                    true,
                    offsets,
                    bundle.add(Element.INT, edges),
                    weights,
                    nodes));
        }
    }

    /** The node of each row, or -1. The seeds come first. */
    public Buffer nodes() {
        return nodes;
    }

    /** Those of a batch that was {@link #load}ed, padded with -1. In its nodes, others follow them at once. */
    public Buffer loadedSeeds() {
        return loadedSeeds;
    }

    /** The input's layer first. */
    public List<Wiring> layers() {
        return List.copyOf(wirings.reversed());
    }

    /**
     * Traces the sampling of all hops around the seeds, and returns the {@link #layers} that it fills.
     *
     * @param merges whether the last hop's sources are made distinct. If not, the capacity must be {@link Capacity#unmerged}.
     */
    public List<Wiring> sample(
            Trace trace, SparseMatrix graph, List<Fanout> fanouts, boolean merges, Buffer random, Buffer overflow) {
        List<Wiring> filled = new ArrayList<>(wirings);
        for (int hop = 0; hop < wirings.size(); hop++) {
            Wiring wiring = wirings.get(hop);
            Buffer drawn = Buffer.scratch(Element.INT, wiring.edgeSources().length());
            trace.add(new Neighbors(
                    graph,
                    nodes,
                    wiring.targets(),
                    fanouts.get(hop),
                    hop,
                    random,
                    wiring.rows(),
                    drawn,
                    wiring.weights(),
                    overflow));
            if (merges || hop < wirings.size() - 1) {
                trace.add(new IdMap(
                        drawn,
                        graph.rows(),
                        nodes,
                        wiring.targets(),
                        wiring.sources(),
                        wiring.edgeSources(),
                        overflow));
            } else {
                trace.add(new Append(drawn, nodes, wiring.targets()));
                Buffer inTurn = Buffer.constant(
                        IntStream.range(wiring.targets(), wiring.sources()).toArray());
                filled.set(
                        hop,
                        new Wiring(
                                wiring.targets(),
                                wiring.sources(),
                                true,
                                wiring.rows(),
                                inTurn,
                                wiring.weights(),
                                nodes));
            }
        }
        return filled.reversed();
    }

    /** Fills them with a batch that the capacity holds, in one transfer. */
    public void load(Program program, MiniBatch batch) {
        List<Object> arrays = new ArrayList<>(List.of(
                padded(Arrays.copyOf(batch.nodes(), batch.seeds()), capacity.seeds(), -1),
                padded(batch.nodes(), nodes.length(), -1)));
        for (int hop = 0; hop < wirings.size(); hop++) {
            Wiring given = batch.blocks().reversed().get(hop).wiring();
            int[] offsets = given.offsets();
            arrays.add(padded(offsets, wirings.get(hop).rows().length(), offsets[given.targets()]));
            if (capacity.weighted()) {
                arrays.add(
                        given.weights().isPresent()
                                ? given.weights().hostArray()
                                : Buffer.ones(given.edgeSources().length()).hostArray());
            }
            arrays.add(given.edgeSources().hostArray());
        }
        program.write(bundle, arrays);
    }

    private static int[] padded(int[] values, int length, int padding) {
        int[] longer = Arrays.copyOf(values, length);
        Arrays.fill(longer, values.length, length, padding);
        return longer;
    }
}
