/** Dense matrix products. */
@NullMarked
package io.gyre.kernels.dense;

import org.jspecify.annotations.NullMarked;
