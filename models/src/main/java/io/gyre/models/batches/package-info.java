/** Batches of clusters (Cluster-GCN: Chiang et al. 2019), and the buffers through which they reach a device. */
@NullMarked
package io.gyre.models.batches;

import org.jspecify.annotations.NullMarked;
