package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import io.gyre.graph.Split;
import io.gyre.graph.order.Shuffles;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * ByteGNN's partitioner. Each node of the split is the seed of a block. Blocks, the largest first, go to the part i with the most
 * (1 + edges(block, V_i) / |V_i|) (1 - t_i - v_i - s_i), where those are its shares of the training, validation and test nodes.
 * That balances only their sum, so a part that has its limit of a kind of seed also takes no more of them.
 */
final class BlockStream {
    private final WeightedGraph graph;
    private final Demands kinds;
    private final Loads loads;

    /** Nodes that have no part yet are in one more, past the last. */
    private final int[] partOf;

    private final int parts;
    private final int[] sizes;
    private final double[] shares;
    private final Links links;

    private BlockStream(WeightedGraph graph, int parts) {
        this.graph = graph;
        this.parts = parts;
        kinds = graph.demands;
        loads = new Loads(graph, Quotas.equal(kinds, parts), new int[0]);
        partOf = new int[graph.nodes()];
        Arrays.fill(partOf, parts);
        sizes = new int[parts];
        shares = new double[parts];
        links = new Links(parts + 1);
    }

    /** @param simple its constraints are the three kinds of seed */
    static int[] partition(
            Graph graph, WeightedGraph simple, Split split, int hops, int parts, SplittableRandom random) {
        int[] seeds = Shuffles.of(
                Stream.of(split.train(), split.valid(), split.test())
                        .flatMapToInt(Arrays::stream)
                        .toArray(),
                random);
        int[] blockOf = Flood.unmarked(graph.nodes());
        IntStream.range(0, seeds.length).forEach(block -> blockOf[seeds[block]] = block);
        Flood.spread(graph, blockOf, seeds, hops);
        Groups blocks = Groups.of(
                Arrays.stream(blockOf)
                        .map(block -> block < 0 ? seeds.length : block)
                        .toArray(),
                seeds.length + 1);
        BlockStream stream = new BlockStream(simple, parts);
        int[] all = IntStream.range(0, seeds.length).toArray();
        for (int block :
                Shuffles.ranked(all, Arrays.stream(all).map(blocks::size).toArray())) {
            stream.place(
                    seeds[block], Arrays.copyOfRange(blocks.members, blocks.starts[block], blocks.starts[block + 1]));
        }
        int[] partOf = Arrays.stream(stream.partOf)
                .map(part -> part == parts ? Assignment.NOWHERE : part)
                .toArray();
        Flood.complete(graph, partOf, parts);
        return partOf;
    }

    private void place(int seed, int[] block) {
        links.clear();
        for (int node : block) {
            links.addEdgesOf(graph, node, partOf);
        }
        int best = 0;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int part = 0; part < parts; part++) {
            double score = (1 + (double) links.weightTo(part) / Math.max(1, sizes[part])) * (1 - shares[part]);
            if (score > bestScore && loads.fits(seed, part, 0)) {
                best = part;
                bestScore = score;
            }
        }
        for (int node : block) {
            partOf[node] = best;
        }
        sizes[best] += block.length;
        loads.add(best, seed, 1);
        for (int kind = 0; kind < kinds.constraints; kind++) {
            shares[best] += (double) kinds.get(seed, kind) / Math.max(1, kinds.total(kind));
        }
    }
}
