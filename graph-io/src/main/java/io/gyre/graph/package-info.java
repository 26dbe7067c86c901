/** Graphs and data sets on the host. */
@NullMarked
package io.gyre.graph;

import org.jspecify.annotations.NullMarked;
