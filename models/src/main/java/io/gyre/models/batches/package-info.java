/** Batches of clusters (Cluster-GCN: Chiang et al. 2019), of sampled neighbours or of all, and the buffers through which they reach a device. */
@NullMarked
package io.gyre.models.batches;

import org.jspecify.annotations.NullMarked;
