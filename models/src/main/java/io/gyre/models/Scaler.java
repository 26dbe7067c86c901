package io.gyre.models;

import io.gyre.graph.Features;
import io.gyre.runtime.HostRows;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** A {@link Scale} with what was fitted for it: for {@code STANDARD}, each column's mean and standard deviation. */
record Scaler(Scale scale, List<Double> means, List<Double> deviations) {
    static Scaler fit(Scale scale, Features features, int[] train) {
        if (scale != Scale.STANDARD) {
            return new Scaler(scale, List.of(), List.of());
        }
        int columns = features.columns();
        float[] row = new float[columns];
        double[] means = new double[columns];
        double[] squares = new double[columns];
        // Welford's update, under which a constant column has a variance of exactly 0.
        for (int seen = 0; seen < train.length; seen++) {
            features.read(train[seen], row);
            double share = 1.0 / (seen + 1);
            for (int column = 0; column < columns; column++) {
                float value = row[column];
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
        if (scale == Scale.NONE) {
            return features.values();
        }
        float[] scaled = new float[Features.elements(features.rows(), features.columns())];
        rows(features).gather(row -> row, features.rows(), MemorySegment.ofArray(scaled));
        return scaled;
    }

    /** Each row is scaled as it is read. */
    HostRows rows(Features features) {
        double[] centres = means.stream().mapToDouble(mean -> mean).toArray();
        double[] spreads =
                deviations.stream().mapToDouble(deviation -> deviation).toArray();
        return new HostRows(features.rows(), features.columns(), (row, values) -> {
            features.read(row, values);
            for (int column = 0; column < centres.length; column++) {
                values[column] = (float) ((values[column] - centres[column]) / spreads[column]);
            }
            if (scale == Scale.ROWS) {
                normalize(values);
            }
        });
    }

    private static void normalize(float[] row) {
        double sum = 0;
        for (float value : row) {
            sum += Math.abs(value);
        }
        for (int i = 0; sum > 0 && i < row.length; i++) {
            row[i] = (float) (row[i] / sum);
        }
    }
}
