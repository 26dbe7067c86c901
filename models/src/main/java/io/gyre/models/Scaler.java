package io.gyre.models;

import io.gyre.graph.Features;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A {@link Scale} with what was fitted for it: for {@code STANDARD}, each column's mean and standard deviation. */
record Scaler(Scale scale, List<Double> means, List<Double> deviations) {
    static Scaler fit(Scale scale, Features features, int[] train) {
        if (scale != Scale.STANDARD) {
            return new Scaler(scale, List.of(), List.of());
        }
        int columns = features.columns();
        float[] values = features.values();
        double[] means = new double[columns];
        double[] squares = new double[columns];
        // Welford's update, under which a constant column has a variance of exactly 0.
        for (int seen = 0; seen < train.length; seen++) {
            double share = 1.0 / (seen + 1);
            for (int column = 0; column < columns; column++) {
                float value = values[train[seen] * columns + column];
                double step = value - means[column];
                means[column] += step * share;
                squares[column] += step * (value - means[column]);
            }
        }
        return new Scaler(
                scale,
                Arrays.stream(means).boxed().toList(),
                Arrays.stream(squares)
                        .mapToObj(sum -> sum > 0 ? Math.sqrt(sum / train.length) : 1)
                        .toList());
    }

    float[] apply(Features features) {
        float[] values = features.values();
        if (scale == Scale.NONE) {
            return values;
        }
        int columns = features.columns();
        double[] centres = means.stream().mapToDouble(mean -> mean).toArray();
        double[] spreads =
                deviations.stream().mapToDouble(deviation -> deviation).toArray();
        float[] scaled = new float[values.length];
        IntStream.range(0, features.rows()).parallel().forEach(row -> {
            int start = row * columns;
            if (scale == Scale.STANDARD) {
                for (int column = 0; column < columns; column++) {
                    scaled[start + column] = (float) ((values[start + column] - centres[column]) / spreads[column]);
                }
                return;
            }
            double sum = 0;
            for (int i = start; i < start + columns; i++) {
                sum += Math.abs(values[i]);
            }
            for (int i = start; sum > 0 && i < start + columns; i++) {
                scaled[i] = (float) (values[i] / sum);
            }
        });
        return scaled;
    }
}
