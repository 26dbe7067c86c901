package io.gyre.models.layers;

/** One way to aggregate. */
record Rule(Norm norm, Loop loop) {
    enum Norm {
        NONE,
        /** Over the target's number of edges. */
        MEAN,
        /** Over the roots of both ends' degrees. */
        SYMMETRIC
    }

    /** Which targets are first given a self loop of weight 1. */
    enum Loop {
        NONE,
        /** Those that have none. */
        MISSING,
        ALL
    }

    static Rule of(Norm norm, boolean looped) {
        return new Rule(norm, looped ? Loop.MISSING : Loop.NONE);
    }
}
