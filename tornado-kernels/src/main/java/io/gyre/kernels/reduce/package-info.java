/** Sums down the columns of a matrix. */
@NullMarked
package io.gyre.kernels.reduce;

import org.jspecify.annotations.NullMarked;
