/** A sparse matrix times a dense one: neighbour aggregation, and products with sparse features. */
@NullMarked
package io.gyre.kernels.spmm;

import org.jspecify.annotations.NullMarked;
