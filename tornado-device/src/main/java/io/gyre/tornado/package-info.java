/** The device that runs task graphs on TornadoVM 5.2, with its PTX back end. */
@NullMarked
package io.gyre.tornado;

import org.jspecify.annotations.NullMarked;
