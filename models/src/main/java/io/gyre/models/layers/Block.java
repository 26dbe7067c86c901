package io.gyre.models.layers;

import io.gyre.graph.Graph;
import io.gyre.graph.NodeIds;
import io.gyre.kernels.Engine;
import io.gyre.kernels.bits.Tiler;
import io.gyre.models.tensor.Links;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The edges that a layer aggregates over, from sources to targets. The targets are the first sources. Below, w(u, v) is
 * the weight of the edge u -> v, or 1 where there are no weights.
 *
 * <p>{@link #ofRows} and {@link #ofEdges} make a view of your arrays in constant time: nothing is copied, computed or
 * checked but their lengths. They stay yours, and must not change while a call uses the block. A GPU checks no index, so
 * {@link #validate} what you do not trust.
 */
public final class Block {
    private final Edges edges;
    private final Map<Rule, UnaryOperator<Tensor>> aggregations = new HashMap<>();

    private Block(Edges edges) {
        this.edges = edges;
    }

    /** A whole graph. The ids name its nodes in messages. */
    public Block(Engine engine, Graph graph, NodeIds ids) {
        this(engine, graph, ids, Feed.of(graph, Tiler.DENSE));
    }

    /** The graph or subgraphs of it, as the feed has them. */
    public Block(Engine engine, Graph whole, NodeIds ids, Feed feed) {
        this(new GraphEdges(engine, whole, ids, feed));
    }

    /** Target v has the sources from {@code edgeSources[offsets[v]]} up to {@code offsets[v + 1]}. */
    public static Block ofRows(int targets, int sources, int[] offsets, int[] edgeSources) {
        return of(new Wiring(
                targets,
                sources,
                true,
                Buffer.constant(offsets),
                Buffer.constant(edgeSources),
                Buffer.NO_FLOATS,
                Buffer.NO_INTS));
    }

    /** A list of edges, which is sorted by target. */
    public static Block ofEdges(int targets, int sources, int[] edgeTargets, int[] edgeSources) {
        return of(new Wiring(
                targets,
                sources,
                false,
                Buffer.constant(edgeTargets),
                Buffer.constant(edgeSources),
                Buffer.NO_FLOATS,
                Buffer.NO_INTS));
    }

    /** A view of buffers on a device. Whatever fills them must come earlier in the program than the layers that read them. */
    public static Block of(Wiring wiring) {
        return new Block(new View(wiring, null));
    }

    /** This view, with a weight for each edge. */
    public Block withWeights(float[] weights) {
        Wiring old = wiring();
        return of(new Wiring(
                old.targets(),
                old.sources(),
                old.byRows(),
                old.rows(),
                old.edgeSources(),
                Buffer.constant(weights),
                old.nodes()));
    }

    /**
     * A uniform sample of this whole graph's edges, whose aggregations estimate the graph's without bias.
     *
     * @param wiring it must name its nodes
     * @param longest no target has more edges
     */
    public Block sample(Wiring wiring, int longest) {
        if (!(edges instanceof GraphEdges whole)) {
            throw new IllegalStateException("only a whole graph has samples");
        }
        return new Block(new View(wiring, new View.Origin(whole, wiring.nodes(), longest)));
    }

    /** What a view views. */
    public Wiring wiring() {
        if (!(edges instanceof View view)) {
            throw new IllegalStateException("the block is a whole graph, not a view");
        }
        return view.wiring;
    }

    /** Refuses a view of arrays whose edges are out of order or out of range. */
    public void validate() {
        wiring().validate(Buffer::hostArray);
    }

    /** The same for a view of a program's state, which it reads back. */
    public void validate(Program program) {
        wiring().validate(buffer -> buffer.role() == Buffer.Role.CONSTANT ? buffer.hostArray() : program.read(buffer));
    }

    /** The edges with their weights, by target. */
    public Links links() {
        return edges.links();
    }

    /** The targets' rows of a matrix that has one for each source. */
    public Tensor targets(Tensor h) {
        return h.firstRows(edges.targets());
    }

    /** The sum of w(u, v) h(u) over the edges u -> v. */
    public Tensor sum(Tensor h) {
        return sum(h, false);
    }

    /** @param looped whether a node without a self loop is first given one of weight 1 */
    Tensor sum(Tensor h, boolean looped) {
        return aggregate(Rule.of(Rule.Norm.NONE, looped), h);
    }

    /** h(v) plus the {@link #sum}. */
    public Tensor sumWithSelf(Tensor h) {
        return aggregate(new Rule(Rule.Norm.NONE, Rule.Loop.ALL), h);
    }

    /** The {@link #sum} over the number of edges; 0 where there are none. */
    public Tensor mean(Tensor h) {
        return mean(h, false);
    }

    Tensor mean(Tensor h, boolean looped) {
        return aggregate(Rule.of(Rule.Norm.MEAN, looped), h);
    }

    /**
     * The sum of w(u, v) h(u) / sqrt(d(u) d(v)), after a node without a self loop is given one of weight 1. The degree d(v)
     * is the weight of the edges into v. In a view of your own, d(u) is that of the view's edges out of u.
     */
    public Tensor normalizedSum(Tensor h) {
        return normalizedSum(h, true);
    }

    Tensor normalizedSum(Tensor h, boolean looped) {
        return aggregate(Rule.of(Rule.Norm.SYMMETRIC, looped), h);
    }

    /**
     * For each head, the sum of a(u, v) h(u) over v itself and the edges from other nodes, where a is the softmax of
     * LeakyReLU(ofSources(u) + ofTargets(v)). The scores have a column for each head. Edges' weights are not used.
     */
    public Tensor attend(Tensor h, Tensor ofSources, Tensor ofTargets) {
        return edges.links().attend(edges::reversed, h, ofSources, ofTargets);
    }

    private Tensor aggregate(Rule rule, Tensor h) {
        return aggregations.computeIfAbsent(rule, edges::aggregation).apply(h);
    }
}
