/** Aggregation over the edges of a batch, which change from step to step, and the forms that are derived from them. */
@NullMarked
package io.gyre.kernels.block;

import org.jspecify.annotations.NullMarked;
