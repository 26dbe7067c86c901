/** Top-k rows in compressed balanced sparse rows, and the two products that aggregate them (MaxK-GNN, ASPLOS 2024). */
@NullMarked
package io.gyre.kernels.maxk;

import org.jspecify.annotations.NullMarked;
