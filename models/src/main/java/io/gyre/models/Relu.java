package io.gyre.models;

import io.gyre.models.tensor.Tensor;

/** max(h, 0). */
record Relu() implements Activation {
    static final Relu INSTANCE = new Relu();

    @Override
    public String name() {
        return "relu";
    }

    @Override
    public Tensor apply(Tensor h) {
        return h.relu();
    }
}
