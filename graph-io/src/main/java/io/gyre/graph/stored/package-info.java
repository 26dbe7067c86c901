/** Gyre's own binary files: checksummed sections, and a data set stored in them. */
@NullMarked
package io.gyre.graph.stored;

import org.jspecify.annotations.NullMarked;
