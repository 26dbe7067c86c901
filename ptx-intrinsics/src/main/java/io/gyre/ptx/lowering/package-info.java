/** Turns a Java kernel into PTX, specialised on its scalar arguments. */
@NullMarked
package io.gyre.ptx.lowering;

import org.jspecify.annotations.NullMarked;
