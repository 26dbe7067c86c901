package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.models.tensor.Tensor;

/** MaxK (Peng et al. 2024): the k largest values of each row stay, whatever their sign, and the others become 0. */
record MaxK(int k) implements Activation {
    static final String PREFIX = "maxk:";

    MaxK {
        InputException.require(k >= 1, "--maxk", k, "1 or more");
    }

    @Override
    public String name() {
        return PREFIX + k;
    }

    @Override
    public Tensor apply(Tensor h) {
        return h.topK(k);
    }
}
