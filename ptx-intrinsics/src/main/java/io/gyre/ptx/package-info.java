/** The intrinsics that warp kernels call, each a PTX snippet with a Java twin, and the emulator that runs the twins. */
@NullMarked
package io.gyre.ptx;

import org.jspecify.annotations.NullMarked;
