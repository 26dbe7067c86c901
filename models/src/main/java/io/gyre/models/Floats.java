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
}
