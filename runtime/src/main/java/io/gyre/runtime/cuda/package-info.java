/** The device that replays task graphs as CUDA graphs, through the driver API. */
@NullMarked
package io.gyre.runtime.cuda;

import org.jspecify.annotations.NullMarked;
