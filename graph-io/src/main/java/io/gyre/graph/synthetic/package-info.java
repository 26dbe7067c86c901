/** Seeded, learnable graphs with the shapes of well-known data sets. */
@NullMarked
package io.gyre.graph.synthetic;

import org.jspecify.annotations.NullMarked;
