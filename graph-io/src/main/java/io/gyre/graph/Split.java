package io.gyre.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The nodes to train, validate and test on. The arrays are shared, not copied, and must not be changed. */
public final class Split implements Serializable {
    private static final long serialVersionUID = 1;

    /** The shares of the labelled nodes at which training and validation end, where Gyre makes the split. */
    public static final double TRAIN_END = 0.6;

    public static final double VALID_END = 0.8;

    private final int[] train;
    private final int[] valid;
    private final int[] test;

    /** No node may be listed twice, in one part or in two. */
    public Split(int[] train, int[] valid, int[] test) {
        BitSet seen = new BitSet();
        for (int[] part : List.of(train, valid, test)) {
            for (int node : part) {
                if (node < 0) {
                    throw new InputException("the split lists node " + node + ", but nodes are numbered from 0");
                }
                if (seen.get(node)) {
                    throw new InputException("the split lists node " + node + " twice (keep it in one part, once)");
                }
                seen.set(node);
            }
        }
        this.train = train;
        this.valid = valid;
        this.test = test;
    }

    /**
     * Splits the labelled nodes 60/20/20 within each class, so that every class with a member has a training node.
     * Multi-label nodes are split as one group. Each part is sorted.
     */
    public static Split stratified(Labels labels, int nodes, long seed) {
        List<IntArrayList> groups =
                Stream.generate(IntArrayList::new).limit(labels.names().size()).toList();
        for (int node = 0; node < nodes; node++) {
            if (labels.known(node)) {
                groups.get(labels instanceof Labels.Classes single ? single.classes()[node] : 0)
                        .add(node);
            }
        }
        SplittableRandom random = new SplittableRandom(seed);
        IntArrayList train = new IntArrayList();
        IntArrayList valid = new IntArrayList();
        IntArrayList test = new IntArrayList();
        for (IntArrayList group : groups) {
            for (int i = group.size() - 1; i > 0; i--) {
                group.set(i, group.set(random.nextInt(i + 1), group.getInt(i)));
            }
            int trainEnd = (int) Math.round(TRAIN_END * group.size());
            int validEnd = (int) Math.round(VALID_END * group.size());
            train.addAll(group.subList(0, trainEnd));
            valid.addAll(group.subList(trainEnd, validEnd));
            test.addAll(group.subList(validEnd, group.size()));
        }
        if (train.isEmpty()) {
            throw new InputException(
                    "the data has no labelled nodes to train on (add a label column, or name one with --label)");
        }
        return new Split(sorted(train), sorted(valid), sorted(test));
    }

    /** Cuts an order of nodes at two places. Each part is sorted. */
    public static Split inOrder(int[] order, int trainEnd, int validEnd) {
        return new Split(
                Arrays.stream(order, 0, trainEnd).sorted().toArray(),
                Arrays.stream(order, trainEnd, validEnd).sorted().toArray(),
                Arrays.stream(order, validEnd, order.length).sorted().toArray());
    }

    /** With no nodes to validate or test on. */
    public static Split training(int[] train) {
        return new Split(train, new int[0], new int[0]);
    }

    public int[] train() {
        return train;
    }

    public int[] valid() {
        return valid;
    }

    public int[] test() {
        return test;
    }

    private static int[] sorted(IntArrayList nodes) {
        return nodes.intStream().sorted().toArray();
    }
}
