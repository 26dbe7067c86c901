package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Split;
import io.gyre.graph.order.Shuffles;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The ways to cut a graph into parts. All but the first are those that NeutronBench (VLDB 2024) compares. In the METIS family no
 * part is empty, and each aims for at most 1.03 times the mean of every constraint, or the mean rounded up where that is more.
 */
public enum Partitioner {
    /** Multilevel k-way partitioning in the manner of METIS (Karypis and Kumar 1998). It balances the nodes. */
    METIS,
    /** Deals out the nodes at random, and so that every part gets as many of each part of the split. */
    HASH,
    /** As METIS, but it balances the training nodes alone. */
    METIS_V,
    /** Balances the training nodes, and the sum of degrees. */
    METIS_VE,
    /** Balances the training nodes, the validation nodes, all others, and the sum of degrees. */
    METIS_VET,
    /** PaGraph's: it balances the training nodes, and a part keeps a copy of all that sampling can reach from its own. */
    STREAM_V,
    /** ByteGNN's: it places blocks around the nodes of the split, and balances training, validation and test nodes. */
    STREAM_B;

    /** As if every node trained, with two hops. */
    public Partition partition(Graph graph, int parts, long seed) {
        return partition(graph, Split.training(IntStream.range(0, graph.nodes()).toArray()), 2, parts, seed);
    }

    /**
     * Ignores the weight of edges and self loops; and their direction, but for the neighbourhoods of the streaming methods. The
     * same arguments give the same result, whatever the number of threads.
     *
     * @param hops how far sampling reaches, which only the streaming methods ask
     * @throws InputException unless there are from 1 to as many parts as nodes
     */
    public Partition partition(Graph graph, Split split, int hops, int parts, long seed) {
        int nodes = graph.nodes();
        if (parts < 1 || parts > nodes) {
            throw new InputException("cannot cut a graph of " + nodes + " nodes into " + parts + " parts ("
                    + (nodes == 0 ? "it needs at least 1 node" : "use from 1 to " + nodes + " parts") + ")");
        }
        SplittableRandom random = new SplittableRandom(seed);
        WeightedGraph simple = SimpleGraph.of(graph, degree -> constraints(split, degree));
        List<BitSet> copies = List.of();
        int[] partOf = switch (this) {
            case METIS, METIS_V, METIS_VE, METIS_VET -> multilevel(simple, parts, random);
            case HASH -> dealt(nodes, split, parts, random);
            case STREAM_B -> BlockStream.partition(graph, simple, split, hops, parts, random);
            case STREAM_V -> {
                NodeStream stream = new NodeStream(graph, split.train(), hops, parts);
                copies = stream.stored();
                yield stream.partOf();
            }
        };
        return new Partition(simple, partOf, parts, copies);
    }

    /** Whether the result depends on the split. */
    public boolean usesSplit() {
        return this != METIS;
    }

    private List<IntUnaryOperator> constraints(Split split, IntUnaryOperator degree) {
        IntUnaryOperator train = marking(split.train());
        IntUnaryOperator valid = marking(split.valid());
        return switch (this) {
            case METIS -> List.of(_ -> 1);
            case METIS_V, STREAM_V -> List.of(train);
            case METIS_VE -> List.of(train, degree);
            case METIS_VET ->
                List.of(train, valid, node -> 1 - train.applyAsInt(node) - valid.applyAsInt(node), degree);
            case HASH -> List.of(train, valid, marking(split.test()), _ -> 1);
            case STREAM_B -> List.of(train, valid, marking(split.test()));
        };
    }

    private static IntUnaryOperator marking(int[] nodes) {
        BitSet marked = new BitSet();
        Arrays.stream(nodes).forEach(marked::set);
        return node -> marked.get(node) ? 1 : 0;
    }

    private static int[] multilevel(WeightedGraph graph, int parts, SplittableRandom random) {
        int[] partOf = Multilevel.best(graph, Quotas.equal(graph.demands, parts), random);
        EmptyParts.fill(graph, partOf, parts);
        return partOf;
    }

    private static int[] dealt(int nodes, Split split, int parts, SplittableRandom random) {
        int[] partOf = Flood.unmarked(nodes);
        int dealt = 0;
        for (int[] kind : List.of(
                split.train(),
                split.valid(),
                split.test(),
                IntStream.range(0, nodes).toArray())) {
            for (int node : Shuffles.of(kind, random)) {
                if (partOf[node] == Assignment.NOWHERE) {
                    partOf[node] = dealt++ % parts;
                }
            }
        }
        return partOf;
    }
}
