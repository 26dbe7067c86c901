package io.gyre.graph.partition;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * PaGraph's partitioner. Each training node v in turn goes to the part i with the most (1 + |N(v) &cap; T_i|) (|T| / P - |T_i|) /
 * (|V_i| + 1), where N is the neighbourhood of some hops, T the training nodes, and V_i all that the part stores. V_i then absorbs
 * N(v).
 *
 * <p>The result is exactly that of one search for each node. But a {@link Reach} finds many neighbourhoods at once, their
 * intersections are counted a word at a time, and a part never follows an edge twice at the same depth.
 */
final class NodeStream {
    /** Each has a table of its own. */
    private static final int MOST_THREADS = 8;

    private static final long MOST_BITS = 1L << 34;

    private final Graph graph;
    private final int trainers;
    private final int hops;
    private final int parts;
    private final int[] partOf;
    private final int[] trained;
    private final int[] sizes;

    /** For each part and depth, the nodes whose neighbourhood of that depth it stores. */
    private final BitSet[][] absorbed;

    /** For each part and word of starts, the binary digits of 64 counts. */
    private final long[][] digits;

    NodeStream(Graph graph, int[] train, int hops, int parts) {
        if ((long) parts * graph.nodes() > MOST_BITS / (hops + 1)) {
            throw new InputException("stream-v marks every node for each part, and cannot do so for " + parts
                    + " parts (use at most " + MOST_BITS / (hops + 1) / graph.nodes() + ", or another method)");
        }
        this.graph = graph;
        this.hops = hops;
        this.parts = parts;
        trainers = train.length;
        partOf = Flood.unmarked(graph.nodes());
        trained = new int[parts];
        sizes = new int[parts];
        absorbed = new BitSet[parts][hops + 1];
        Stream.of(absorbed).forEach(sets -> Arrays.setAll(sets, _ -> new BitSet()));
        digits = new long[parts * Reach.WORDS][Integer.SIZE - Integer.numberOfLeadingZeros(train.length)];
        stream(train);
        Flood.complete(graph, partOf, parts);
    }

    int[] partOf() {
        return partOf;
    }

    List<BitSet> stored() {
        return Stream.of(absorbed).map(sets -> sets[0]).toList();
    }

    private void stream(int[] train) {
        int batches = Math.ceilDiv(train.length, Reach.STARTS);
        // Only nodes that have a part by then count, and those are the training nodes up to a batch's last.
        int[] rank = new int[graph.nodes()];
        Arrays.fill(rank, train.length);
        IntStream.range(0, train.length).forEach(place -> rank[train[place]] = place);
        List<Reach> reaches = Stream.generate(() -> new Reach(graph, rank))
                .limit(Math.min(
                        batches, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors())))
                .toList();
        for (int first = 0; first < batches; first += reaches.size()) {
            List<int[]> starts = IntStream.range(first, Math.min(batches, first + reaches.size()))
                    .mapToObj(batch -> Arrays.stream(train, batch * Reach.STARTS, train.length)
                            .limit(Reach.STARTS)
                            .toArray())
                    .toList();
            int placed = first * Reach.STARTS;
            IntStream.range(0, starts.size())
                    .parallel()
                    .forEach(i -> reaches.get(i)
                            .search(starts.get(i), hops, placed + i * Reach.STARTS + starts.get(i).length));
            IntStream.range(0, starts.size()).forEach(i -> place(starts.get(i), reaches.get(i)));
        }
    }

    private void place(int[] starts, Reach reach) {
        Stream.of(digits).forEach(counts -> Arrays.fill(counts, 0));
        reach.reached().forEach((int node) -> count(node, reach));
        for (int start = 0; start < starts.length; start++) {
            int part = choose(start);
            partOf[starts[start]] = part;
            trained[part]++;
            count(starts[start], reach);
            absorb(part, starts[start], hops);
        }
    }

    /** Adds a node that has a part to the counts of all starts that reach it. */
    private void count(int node, Reach reach) {
        for (int word = 0; partOf[node] != Assignment.NOWHERE && word < Reach.WORDS; word++) {
            long[] counts = digits[partOf[node] * Reach.WORDS + word];
            long carry = reach.word(node, word);
            for (int digit = 0; carry != 0; digit++) {
                counts[digit] ^= carry;
                carry &= ~counts[digit];
            }
        }
    }

    private int choose(int start) {
        int best = 0;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int part = 0; part < parts; part++) {
            long[] counts = digits[part * Reach.WORDS + start / Long.SIZE];
            long shared = 0;
            for (int digit = 0; digit < counts.length; digit++) {
                shared |= (counts[digit] >>> start & 1) << digit;
            }
            double score = (1 + shared) * ((double) trainers / parts - trained[part]) / (sizes[part] + 1);
            if (score > bestScore || (score == bestScore && trained[part] < trained[best])) {
                best = part;
                bestScore = score;
            }
        }
        return best;
    }

    private void absorb(int part, int node, int depth) {
        if (absorbed[part][depth].get(node)) {
            return;
        }
        sizes[part] += absorbed[part][0].get(node) ? 0 : 1;
        for (int lower = 0; lower <= depth; lower++) {
            absorbed[part][lower].set(node);
        }
        for (int edge = graph.offsets()[node]; depth > 0 && edge < graph.offsets()[node + 1]; edge++) {
            absorb(part, graph.sources()[edge], depth - 1);
        }
    }
}
