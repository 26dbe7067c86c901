package io.gyre.models;

import io.gyre.runtime.HostRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A {@link Scale} with what was fitted for it: for {@code STANDARD}, each input's mean and standard deviation. */
record Scaler(Scale scale, List<Double> means, List<Double> deviations) {
    static final Scaler NONE = new Scaler(Scale.NONE, List.of(), List.of());

    /**
     * @param indicators the inputs that stay zeros and ones
     * @param hasUnits whether an input that is constant on the training nodes is to take its deviation from the others
     */
    static Scaler fit(Scale scale, HostRows rows, int[] train, BitSet indicators, boolean hasUnits) {
        if (scale != Scale.STANDARD) {
            return new Scaler(scale, List.of(), List.of());
        }
        int columns = rows.columns();
        float[] row = new float[columns];
        double[] means = new double[columns];
        double[] variances = new double[columns];
        // Welford's update, under which a constant column has a variance of exactly 0.
        for (int seen = 0; seen < train.length; seen++) {
            rows.read(train[seen], row);
            double share = 1.0 / (seen + 1);
            for (int column = 0; column < columns; column++) {
                float value = row[column];
                double step = value - means[column];
                means[column] += step * share;
                variances[column] += step * (value - means[column]);
            }
        }
        Arrays.setAll(means, column -> indicators.get(column) ? 0 : means[column]);
        Arrays.setAll(variances, column -> indicators.get(column) ? 1 : variances[column] / train.length);
        if (hasUnits) {
            fitConstants(rows, means, variances);
        }
        return new Scaler(
                scale,
                Arrays.stream(means).boxed().toList(),
                Arrays.stream(variances)
                        .mapToObj(variance -> variance > 0 ? Math.sqrt(variance) : 1)
                        .toList());
    }

    /** Replaces a variance of 0 by the mean square distance of the nodes that do differ, so that units still cancel. */
    private static void fitConstants(HostRows rows, double[] means, double[] variances) {
        int[] constants = IntStream.range(0, means.length)
                .filter(column -> variances[column] == 0)
                .toArray();
        int[] differing = new int[means.length];
        float[] row = new float[means.length];
        for (int node = 0; constants.length > 0 && node < rows.rows(); node++) {
            rows.read(node, row);
            for (int column : constants) {
                double distance = row[column] - means[column];
                if (distance != 0) {
                    variances[column] += (distance * distance - variances[column]) / ++differing[column];
                }
            }
        }
    }

    boolean fits(int width) {
        int scaled = scale == Scale.STANDARD ? width : 0;
        return means.size() == scaled
                && deviations.size() == scaled
                && means.stream().allMatch(Double::isFinite)
                && deviations.stream().allMatch(deviation -> deviation > 0);
    }

    /** Each row is scaled as it is read. */
    HostRows apply(HostRows rows) {
        double[] centres = means.stream().mapToDouble(mean -> mean).toArray();
        double[] spreads =
                deviations.stream().mapToDouble(deviation -> deviation).toArray();
        return new HostRows(rows.rows(), rows.columns(), (row, values) -> {
            rows.read(row, values);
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
