package io.gyre.models;

/** How features are scaled before the first layer. */
public enum Scale {
    /** Each column to mean 0 and variance 1 over the training nodes. */
    STANDARD,
    /** Each row so that its absolute values sum to 1; a row of zeros stays. */
    ROWS,
    NONE
}
