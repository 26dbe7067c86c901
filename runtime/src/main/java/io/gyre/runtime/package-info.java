/** Buffers, task graphs, and the devices that compile and replay them. */
@NullMarked
package io.gyre.runtime;

import org.jspecify.annotations.NullMarked;
