/** Partitioners, which cut a graph into parts of equal size with few edges between them. */
@NullMarked
package io.gyre.graph.partition;

import org.jspecify.annotations.NullMarked;
