package io.gyre.bench.study;

import io.gyre.models.batches.MiniBatch;
import io.gyre.runtime.Transfer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the rows that batches want lie in the blocks of a hybrid transfer, counted on the host. */
final class Blocks {
    private final long rowBytes;
    private final int blockRows;
    private final int nodes;

    /** For each number of wanted rows, how many blocks had it, and their own rows. */
    private final long[] blocks;

    private final long[] rows;

    /** @param cached the rows that need no transfer */
    Blocks(Stream<MiniBatch> batches, BitSet cached, int nodes, long rowBytes) {
        this.rowBytes = rowBytes;
        this.nodes = nodes;
        blockRows = Transfer.Hybrid.blockRows(rowBytes);
        blocks = new long[blockRows + 1];
        rows = new long[blockRows + 1];
        batches.parallel().forEach(batch -> {
            int[] wanted = new int[Math.ceilDiv(nodes, blockRows)];
            Arrays.stream(batch.nodes()).filter(node -> !cached.get(node)).forEach(node -> wanted[node / blockRows]++);
            add(wanted);
        });
    }

    private synchronized void add(int[] wanted) {
        for (int block = 0; block < wanted.length; block++) {
            blocks[wanted[block]]++;
            rows[wanted[block]] += Math.min(blockRows, nodes - block * blockRows);
        }
    }

    /** The share of the touched blocks that are copied whole. */
    double above(double threshold) {
        double touched = (double) Arrays.stream(blocks).skip(1).sum();
        return IntStream.rangeClosed(1, blockRows)
                        .filter(wanted -> isWhole(wanted, threshold))
                        .mapToLong(wanted -> blocks[wanted])
                        .sum()
                / Math.max(1.0, touched);
    }

    /** All that crosses the bus. At a threshold of 1 that is the wanted rows alone. */
    long bytes(double threshold) {
        return rowBytes
                * IntStream.rangeClosed(1, blockRows)
                        .mapToLong(wanted -> isWhole(wanted, threshold) ? rows[wanted] : wanted * blocks[wanted])
                        .sum();
    }

    private boolean isWhole(int wanted, double threshold) {
        return wanted > threshold * blockRows;
    }
}
