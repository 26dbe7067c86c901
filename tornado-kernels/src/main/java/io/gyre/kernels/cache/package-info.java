/** Which rows of a matrix on the host the device has already, and where the others go. */
@NullMarked
package io.gyre.kernels.cache;

import org.jspecify.annotations.NullMarked;
