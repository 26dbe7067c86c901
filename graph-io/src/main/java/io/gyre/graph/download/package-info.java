/** Public data sets by name. */
@NullMarked
package io.gyre.graph.download;

import org.jspecify.annotations.NullMarked;
