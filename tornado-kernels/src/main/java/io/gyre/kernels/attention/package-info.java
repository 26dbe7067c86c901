/** Graph attention. Nothing is stored for an edge: each kernel computes its weight again from the scores of its two ends. */
@NullMarked
package io.gyre.kernels.attention;

import org.jspecify.annotations.NullMarked;
