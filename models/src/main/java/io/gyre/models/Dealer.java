package io.gyre.models;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Split;
import io.gyre.graph.order.Shuffles;
import io.gyre.graph.partition.Partitioner;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Deals each share of the training nodes into the same number of batches. */
final class Dealer implements Serializable {
    private static final long serialVersionUID = 1;

    private final Selection selection;
    private final int trainers;

    /** For each share, its batches before any shuffling. */
    private final List<List<int[]>> shares;

    private final int batchSize;

    /** @param seed that of the partitioner, for {@link Selection#CLUSTER} */
    Dealer(Graph graph, List<int[]> nodes, int wanted, Selection selection, long seed) {
        this.selection = selection;
        trainers = nodes.stream().mapToInt(share -> share.length).sum();
        int batches = (int) Math.ceilDiv(trainers, (long) wanted * nodes.size());
        shares = nodes.stream()
                .map(share -> selection == Selection.CLUSTER
                        ? Partitioner.METIS_V
                                .partition(graph, Split.training(share), 0, batches, seed)
                                .share(share)
                        : slices(
                                share,
                                batches,
                                batch -> nodes.size() == 1
                                        ? (long) batch * wanted
                                        : (long) batch * share.length / batches))
                .toList();
        batchSize = shares.stream()
                .flatMap(List::stream)
                .mapToInt(batch -> batch.length)
                .max()
                .orElseThrow();
    }

    private static List<int[]> slices(int[] nodes, int count, IntToLongFunction start) {
        return IntStream.range(0, count)
                .mapToObj(slice -> Arrays.copyOfRange(nodes, (int) start.applyAsLong(slice), (int)
                        Math.min(nodes.length, start.applyAsLong(slice + 1))))
                .toList();
    }

    Selection selection() {
        return selection;
    }

    int shares() {
        return shares.size();
    }

    int batches() {
        return shares.getFirst().size();
    }

    /** That of the largest batch. */
    int batchSize() {
        return batchSize;
    }

    /** The nodes of all shares. */
    int trainers() {
        return trainers;
    }

    /** One for each share. They have the same seed, so a node draws the same neighbours in any share's batch of one step. */
    List<Deal> deal(long epochSeed) {
        SplittableRandom random = new SplittableRandom(epochSeed);
        List<int[]> dealt =
                shares.stream().map(batches -> padded(select(batches, random))).toList();
        int seed = random.nextInt();
        return dealt.stream().map(nodes -> new Deal(nodes, batchSize, seed)).toList();
    }

    private List<int[]> select(List<int[]> batches, SplittableRandom random) {
        IntBuffer joined = IntBuffer.allocate(
                batches.stream().mapToInt(batch -> batch.length).sum());
        batches.forEach(joined::put);
        int[] all = joined.array();
        return switch (selection) {
            case SEQUENCE -> batches;
            case CLUSTER ->
                Arrays.stream(Shuffles.of(batches.size(), random))
                        .mapToObj(batches::get)
                        .toList();
            case INDEPENDENT ->
                batches.stream().map(batch -> draw(all, batch.length, random)).toList();
            case RANDOM -> {
                IntBuffer shuffled = IntBuffer.wrap(Shuffles.of(all, random));
                List<int[]> filled = batches.stream().map(int[]::clone).toList();
                filled.forEach(shuffled::get);
                yield filled;
            }
        };
    }

    /** Without replacement. It changes the pool's order. */
    private static int[] draw(int[] pool, int count, SplittableRandom random) {
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i, pool.length);
            int node = pool[other];
            pool[other] = pool[i];
            pool[i] = node;
        }
        return Arrays.copyOf(pool, count);
    }

    private int[] padded(List<int[]> batches) {
        int[] nodes = new int[Features.elements(batches.size(), batchSize)];
        Arrays.fill(nodes, -1);
        for (int batch = 0; batch < batches.size(); batch++) {
            System.arraycopy(batches.get(batch), 0, nodes, batch * batchSize, batches.get(batch).length);
        }
        return nodes;
    }
}
