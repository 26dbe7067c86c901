package io.gyre.graph.synthetic;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.graph.order.Shuffles;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Random features and labels for a graph that lacks them, so that its training can be timed. */
public final class Placeholders {
    private Placeholders() {}

    /** Whichever of the two the data has, it keeps. Random labels come with NeutronBench's random split of 65, 10 and 25%. */
    public static Dataset fill(Dataset data, int columns, int classes, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = data.graph().nodes();
        Dataset filled = data;
        if (data.features().columns() == 0) {
            float[] values = new float[Features.elements(nodes, columns)];
            for (int i = 0; i < values.length; i++) {
                values[i] = (float) random.nextGaussian();
            }
            filled = filled.withFeatures(Features.of(nodes, columns, values));
        }
        if (!(data.labels() instanceof Labels.None)) {
            return filled;
        }
        int[] order = Shuffles.of(nodes, random);
        int trainEnd = (int) Math.ceil(0.65 * nodes);
        int validEnd = (int) Math.ceil(0.75 * nodes);
        return filled.withLabels(new Labels.Classes(
                        random.ints(nodes, 0, classes).toArray(),
                        IntStream.range(0, classes).mapToObj(Integer::toString).toList()))
                .withSplit(Split.inOrder(order, trainEnd, validEnd));
    }
}
