package io.gyre.models;

/** Which training nodes share a batch. */
public enum Selection {
    /** Each epoch shuffles them, and cuts them into batches. */
    RANDOM,
    /** The graph is cut so that each part has one batch of them. Those share more neighbours, and each epoch shuffles only their order. */
    CLUSTER,
    /** They come in the data's order, in every epoch. */
    SEQUENCE,
    /** Each batch is a draw of its own from all of them, so an epoch misses some and repeats others. */
    INDEPENDENT
}
