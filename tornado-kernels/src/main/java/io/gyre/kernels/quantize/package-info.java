/** Real values as codes of 1 to 8 bits: the size of a step, and rounding as training simulates it. */
@NullMarked
package io.gyre.kernels.quantize;

import org.jspecify.annotations.NullMarked;
