/** Losses with their gradients, and reading predictions off logits. */
@NullMarked
package io.gyre.kernels.loss;

import org.jspecify.annotations.NullMarked;
