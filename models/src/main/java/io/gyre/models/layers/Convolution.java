package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import java.util.List;

/** A layer that passes messages along edges: from sources x inputs to targets x outputs. */
interface Convolution {
    Tensor forward(Block block, Tensor h, Multiplier by);

    /** The matrices that multiply h, with a row for each input. */
    List<Tensor> inputWeights();
}
