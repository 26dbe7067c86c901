/** Writers of result files, each written whole or not at all. */
@NullMarked
package io.gyre.graph.output;

import org.jspecify.annotations.NullMarked;
