/** Layers, written forward only, under the parameter names of PyTorch Geometric. */
@NullMarked
package io.gyre.models.layers;

import org.jspecify.annotations.NullMarked;
