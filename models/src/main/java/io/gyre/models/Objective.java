package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.runtime.Buffer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What training minimises besides the plain cross-entropy, and what it leaves alone.
 *
 * @param classWeights one for each class or label; empty if all are 1
 * @param idleInputs those whose weights start at 0. They stay there, so a value that training never saw has no effect.
 */
@SuppressWarnings("ArrayRecordComponent")
record Objective(float weightDecay, float[] classWeights, BitSet idleInputs) implements Serializable {
    static Objective of(
            float weightDecay, ClassWeight classWeight, Description description, Dataset data, int[] train) {
        return new Objective(
                weightDecay,
                classWeight.equals(ClassWeight.none()) ? new float[0] : weights(classWeight, data.labels(), train),
                description.inputs() instanceof Encoding encoding && data.hasNodeTable()
                        ? encoding.idle(data)
                        : new BitSet());
    }

    /** The class weights, as a loss takes them. */
    Buffer weights() {
        return classWeights.length == 0 ? Buffer.NO_FLOATS : Buffer.constant(classWeights);
    }

    /** Those of classes are scaled to a mean of 1 over the training nodes, as in PyTorch. */
    private static float[] weights(ClassWeight wanted, Labels labels, int[] train) {
        List<String> names = labels.names();
        double[] shares = labels.shares(train);
        boolean multi = labels instanceof Labels.Multi;
        double[] raw = switch (wanted) {
            case ClassWeight.Balanced _ ->
                Arrays.stream(shares)
                        .map(share -> share == 0 || share == 1 ? 1 : (multi ? 1 - share : 1) / share)
                        .toArray();
            case ClassWeight.Given(Map<String, Double> given) -> {
                given.keySet().stream()
                        .filter(name -> !names.contains(name))
                        .sorted()
                        .findFirst()
                        .ifPresent(name -> {
                            throw new InputException(
                                    "--class-weight names \"" + name + "\", which is not among the classes "
                                            + names.stream().limit(10).toList());
                        });
                yield names.stream()
                        .mapToDouble(name -> given.getOrDefault(name, 1.0))
                        .toArray();
            }
        };
        double mean = multi
                ? 1
                : IntStream.range(0, raw.length)
                        .mapToDouble(i -> raw[i] * shares[i])
                        .sum();
        float[] weights = new float[raw.length];
        for (int i = 0; i < raw.length; i++) {
            weights[i] = (float) (raw[i] / mean);
        }
        return weights;
    }
}
