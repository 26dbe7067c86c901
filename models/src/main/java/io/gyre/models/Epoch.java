package io.gyre.models;

/**
 * One epoch of one run, both counted from 1.
 *
 * @param loss the training loss before this epoch's update, with dropout
 * @param valid the validation score after it
 * @param millis the wall time of forward, backward and update, without evaluation
 */
public record Epoch(int run, int number, double loss, double valid, double millis) {}
