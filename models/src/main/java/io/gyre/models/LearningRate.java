package io.gyre.models;

/** One that is multiplied by a factor after every so many epochs. */
record LearningRate(float first, double factor, int epochs) {
    /** In an epoch, counted from 1. */
    float at(int epoch) {
        int decays = (epoch - 1) / epochs;
        return (float) (first * StrictMath.pow(factor, decays));
    }

    /** For checkpoints, which hold this text. */
    String settings() {
        return first + (factor == 1 ? "" : ", times " + factor + " every " + epochs);
    }
}
