package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Wiring;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * The room that a job has for a batch.
 *
 * @param hops the seeds' hop first
 */
public record Capacity(int seeds, List<Hop> hops, boolean weighted) implements Serializable {
    /** A hop's fresh sources are those that are not its targets. */
    public record Hop(int fresh, int edges) implements Serializable {}

    /** What the batch takes. */
    public static Capacity of(MiniBatch batch) {
        List<Wiring> wirings =
                batch.blocks().reversed().stream().map(Block::wiring).toList();
        return new Capacity(
                batch.seeds(),
                wirings.stream()
                        .map(wiring -> new Hop(
                                wiring.sources() - wiring.targets(),
                                wiring.edgeSources().length()))
                        .toList(),
                wirings.stream().anyMatch(wiring -> wiring.weights().isPresent()));
    }

    /** Room for the largest of some trials, plus their range, plus what chance adds to a count of that size. */
    public static Capacity after(List<Capacity> trials, Graph graph) {
        Capacity most = trials.stream().reduce(Capacity::max).orElseThrow();
        Capacity least =
                trials.stream().reduce((a, b) -> a.combine(b, Math::min)).orElseThrow();
        return most.combine(least, (high, low) -> saturated(1.01 * high + (high - low) + 4 * Math.sqrt(high) + 8))
                .within(graph)
                .max(most);
    }

    /** Room for a batch that did not fit too, with a quarter to spare where it was short. */
    public Capacity grownFor(Capacity batch, Graph graph) {
        return combine(batch, (room, needed) -> needed > room ? saturated(1.25 * needed) : room)
                .within(graph)
                .max(batch)
                .max(this);
    }

    /** This, with every edge of the last hop as a source of its own. */
    public Capacity unmerged() {
        List<Hop> changed = new ArrayList<>(hops);
        changed.set(hops.size() - 1, new Hop(hops.getLast().edges, hops.getLast().edges));
        return new Capacity(seeds, changed, weighted);
    }

    public Capacity withSeeds(int count) {
        return new Capacity(count, hops, weighted);
    }

    public boolean holds(Capacity batch) {
        return max(batch).equals(this);
    }

    /** The sources of so many hops. */
    public int rows(int depth) {
        return saturated(
                seeds + hops.stream().limit(depth).mapToDouble(Hop::fresh).sum());
    }

    private Capacity within(Graph graph) {
        return new Capacity(
                seeds,
                hops.stream()
                        .map(hop -> new Hop(
                                Math.min(hop.fresh, graph.nodes()),
                                Math.max(1, Math.min(hop.edges, graph.sources().length))))
                        .toList(),
                weighted);
    }

    /** Room for either. */
    public Capacity max(Capacity other) {
        return combine(other, Math::max);
    }

    private Capacity combine(Capacity other, IntBinaryOperator size) {
        return new Capacity(
                Math.max(seeds, other.seeds),
                IntStream.range(0, hops.size())
                        .mapToObj(hop -> new Hop(
                                size.applyAsInt(hops.get(hop).fresh, other.hops.get(hop).fresh),
                                size.applyAsInt(hops.get(hop).edges, other.hops.get(hop).edges)))
                        .toList(),
                weighted || other.weighted);
    }

    /** A size that is cut short here is refused as a buffer. */
    private static int saturated(double size) {
        return (int) Math.min(size, Integer.MAX_VALUE - 1);
    }
}
