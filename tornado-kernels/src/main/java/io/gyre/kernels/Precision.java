package io.gyre.kernels;

/** How much rounding variants may add. */
public enum Precision {
    /** 32-bit floats throughout. */
    FP32(1e-5),
    /** 32-bit floats, whose significands may be rounded to 11 bits inside dense products. */
    TF32(1e-3),
    /** As TF32, and activations and their gradients may lie in scaled 16-bit floats. Sums and weights keep 32 bits. */
    HALF(2e-3);

    private final double tolerance;

    Precision(double tolerance) {
        this.tolerance = tolerance;
    }

    public double tolerance() {
        return tolerance;
    }
}
