package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;

/** A layer that passes messages along edges: from nodes x inputs to nodes x outputs. */
interface Convolution {
    Tensor forward(Block block, Tensor h, Multiplier by);
}
