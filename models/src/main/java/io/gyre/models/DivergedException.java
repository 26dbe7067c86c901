package io.gyre.models;

/** Training blew up. No model comes of such a run. */
public final class DivergedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DivergedException(int epoch, String symptom) {
        super("training diverged at epoch " + epoch + ": " + symptom
                + " (lower --lr, or scale the features with --scale standard)");
    }
}
