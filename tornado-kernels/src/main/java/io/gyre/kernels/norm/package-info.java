/** Standardising rows, as LayerNorm does. */
@NullMarked
package io.gyre.kernels.norm;

import org.jspecify.annotations.NullMarked;
