/** The code that the docs show. Each file stands alone, so that it can be copied. */
@NullMarked
package io.gyre.examples;

import org.jspecify.annotations.NullMarked;
