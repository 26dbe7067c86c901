/** Exact products of matrices of 1 to 8 bits, on 1-bit tensor cores (QGTC: Wang, Feng and Ding 2022). */
@NullMarked
package io.gyre.kernels.bits;

import org.jspecify.annotations.NullMarked;
