/** Element-wise work: sums, bias, ReLU, dropout and their gradients. */
@NullMarked
package io.gyre.kernels.pointwise;

import org.jspecify.annotations.NullMarked;
