/** Lazy matrix expressions, their gradients, and how they become task graphs. */
@NullMarked
package io.gyre.models.tensor;

import org.jspecify.annotations.NullMarked;
