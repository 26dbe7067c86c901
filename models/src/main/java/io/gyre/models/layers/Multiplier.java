package io.gyre.models.layers;

import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;

/** Multiplies by one of a layer's weight matrices, in the {@link Arithmetic} of the pass. */
@FunctionalInterface
interface Multiplier {
    Tensor times(Tensor h, Tensor weights);
}
