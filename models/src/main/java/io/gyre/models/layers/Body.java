package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import java.util.function.IntFunction;

/** The layers of a {@link Network}, in one {@link io.gyre.models.Model.Form}. */
interface Body {
    /** The last layer's input. */
    Tensor embeddings(Block block, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer);

    /** The last layer. */
    Tensor logits(Block block, Tensor embeddings, Arithmetic arithmetic);
}
