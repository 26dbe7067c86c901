package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The subgraphs on any few parts of a graph. Edges are kept in a block for each pair of parts, at 8 bytes each and 4 for a weight,
 * so that making a subgraph reads only the edges that it keeps, and sorts none.
 */
public final class Subgraphs {
    /**
     * The edges into one part. Block b has those from the part {@code from[b]}, and lies between two starts. Nodes are counted within
     * their part, and a block is sorted by target and then by source.
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Blocks(int[] from, int[] starts, int[] targets, int[] sources, float[] weights, int selfLoops) {}

    private final Graph graph;
    private final Groups parts;
    private final List<Blocks> into;

    public Subgraphs(Graph graph, Partition partition) {
        this.graph = graph;
        parts = partition.groups;
        int[] ranks = new int[graph.nodes()];
        for (int i = 0; i < ranks.length; i++) {
            ranks[parts.members[i]] = i - parts.starts[parts.groupOf[parts.members[i]]];
        }
        into = IntStream.range(0, parts.count())
                .parallel()
                .mapToObj(part -> blocksInto(part, ranks))
                .toList();
    }

    private Blocks blocksInto(int part, int[] ranks) {
        int[] nodes = Arrays.copyOfRange(parts.members, parts.starts[part], parts.starts[part + 1]);
        int[] offsets = graph.offsets();
        int[] blockOf = new int[Arrays.stream(nodes).map(graph::degree).sum()];
        Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
        int entry = 0;
        for (int node : nodes) {
            for (int edge = offsets[node]; edge < offsets[node + 1]; edge++) {
                blockOf[entry++] = numbers.computeIfAbsent(parts.groupOf[graph.sources()[edge]], _ -> numbers.size());
            }
        }
        int[] from = new int[numbers.size()];
        numbers.forEach((other, block) -> from[block] = other);
        int[] starts = Groups.starts(blockOf, from.length);

        float[] given = graph.weights();
        int[] targets = new int[blockOf.length];
        int[] sources = new int[blockOf.length];
        float[] weights = new float[given == null ? 0 : blockOf.length];
        int[] next = starts.clone();
        int selfLoops = 0;
        entry = 0;
        for (int node : nodes) {
            for (int edge = offsets[node]; edge < offsets[node + 1]; edge++) {
                int place = next[blockOf[entry++]]++;
                targets[place] = ranks[node];
                sources[place] = ranks[graph.sources()[edge]];
                selfLoops += graph.sources()[edge] == node ? 1 : 0;
                if (given != null) {
                    weights[place] = given[edge];
                }
            }
        }
        return new Blocks(from, starts, targets, sources, weights, selfLoops);
    }

    /** For each part that has edges into this one, how many. */
    public LongStream edgesInto(int part) {
        int[] starts = into.get(part).starts;
        return IntStream.range(1, starts.length).mapToLong(end -> starts[end] - starts[end - 1]);
    }

    /** The nodes of these parts, one part after the other. */
    public int[] nodes(List<Integer> chosen) {
        int[] nodes = new int[chosen.stream().mapToInt(parts::size).sum()];
        int filled = 0;
        for (int part : chosen) {
            System.arraycopy(parts.members, parts.starts[part], nodes, filled, parts.size(part));
            filled += parts.size(part);
        }
        return nodes;
    }

    /** The subgraph on the {@link #nodes} of these parts, followed by isolated nodes up to {@code size}. */
    public Graph on(List<Integer> chosen, int size) {
        int[] firstNodes = new int[parts.count()];
        Arrays.fill(firstNodes, -1);
        int filled = 0;
        for (int part : chosen) {
            firstNodes[part] = filled;
            filled += parts.size(part);
        }
        List<Kept> kept = chosen.stream()
                .flatMap(part -> kept(into.get(part), firstNodes[part], firstNodes))
                .toList();

        int[] offsets = new int[size + 1];
        kept.forEach(block -> block.count(offsets));
        Groups.accumulate(offsets);
        int[] sources = new int[offsets[size]];
        float[] weights = new float[graph.weights() == null ? 0 : sources.length];
        int[] next = offsets.clone();
        kept.forEach(block -> block.place(next, sources, weights));
        return Graph.restore(
                offsets,
                sources,
                graph.weights() == null ? null : weights,
                graph.directed(),
                graph.symmetric(),
                chosen.stream().mapToInt(part -> into.get(part).selfLoops).sum());
    }

    /** In the order of their sources, which leaves each row sorted. */
    private static Stream<Kept> kept(Blocks blocks, int firstTarget, int[] firstNodes) {
        return IntStream.range(0, blocks.from.length)
                .filter(block -> firstNodes[blocks.from[block]] >= 0)
                .mapToObj(block -> new Kept(blocks, block, firstTarget, firstNodes[blocks.from[block]]))
                .sorted(Comparator.comparingInt(Kept::firstSource));
    }

    /** A block of a subgraph, and where its two parts begin there. */
    private record Kept(Blocks blocks, int block, int firstTarget, int firstSource) {
        void count(int[] offsets) {
            int end = blocks.starts[block + 1];
            for (int entry = blocks.starts[block]; entry < end; entry++) {
                offsets[firstTarget + blocks.targets[entry] + 1]++;
            }
        }

        void place(int[] next, int[] sources, float[] weights) {
            int end = blocks.starts[block + 1];
            for (int entry = blocks.starts[block]; entry < end; entry++) {
                int place = next[firstTarget + blocks.targets[entry]]++;
                sources[place] = firstSource + blocks.sources[entry];
                if (weights.length > 0) {
                    weights[place] = blocks.weights[entry];
                }
            }
        }
    }
}
