/** Neighbour sampling on the device, and the numbering of the nodes that it finds. Lists of nodes are padded with -1. */
@NullMarked
package io.gyre.kernels.sampling;

import org.jspecify.annotations.NullMarked;
