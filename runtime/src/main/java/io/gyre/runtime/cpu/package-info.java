/** The devices that run on the JVM's own threads: the CPU and the warp emulator. */
@NullMarked
package io.gyre.runtime.cpu;

import org.jspecify.annotations.NullMarked;
