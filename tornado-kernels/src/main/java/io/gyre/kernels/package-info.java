/** Operations and their variants: how one is chosen, and how it is held against its definition. */
@NullMarked
package io.gyre.kernels;

import org.jspecify.annotations.NullMarked;
