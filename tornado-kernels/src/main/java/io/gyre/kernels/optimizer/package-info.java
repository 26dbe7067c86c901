/** Adam, and the clock that a training step advances. */
@NullMarked
package io.gyre.kernels.optimizer;

import org.jspecify.annotations.NullMarked;
