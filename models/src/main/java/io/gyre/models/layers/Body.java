package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import java.util.List;

/** The layers of a {@link Network}, in one {@link io.gyre.models.Model.Form}. */
interface Body {
    /** See {@link Network#stages}. */
    int stages();

    /** From the rows of the block's sources to those of its targets. */
    Tensor apply(int stage, Block block, Tensor h, Arithmetic arithmetic, Dropout dropout);

    /** The matrices that multiply the features. */
    List<Tensor> inputWeights();
}
