package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;

/** A layer that passes messages along edges: from sources x inputs to targets x outputs. */
interface Convolution {
    Tensor forward(Block block, Tensor h, Multiplier by);
}
