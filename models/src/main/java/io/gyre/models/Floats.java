package io.gyre.models;

/** Checks on what comes back from a device or a file. */
final class Floats {
    private Floats() {}

    static boolean areFinite(float[] values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    /** The largest difference, over the root mean square of what was expected. */
    static double distance(float[] actual, float[] expected) {
        double largest = 0;
        double squares = Double.MIN_NORMAL;
        for (int i = 0; i < actual.length; i++) {
            largest = Math.max(largest, Math.abs(actual[i] - expected[i]));
            squares += (double) expected[i] * expected[i];
        }
        return largest / Math.sqrt(squares / actual.length);
    }
}
