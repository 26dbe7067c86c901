/** Orders of the nodes: random ones, and those in which neighbours lie close together, so that aggregation finds their rows in a cache. */
@NullMarked
package io.gyre.graph.order;

import org.jspecify.annotations.NullMarked;
