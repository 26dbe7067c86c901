/** Variants written with TornadoVM's {@code KernelContext}, as starting points for your own. */
@NullMarked
package io.gyre.tornado.variants;

import org.jspecify.annotations.NullMarked;
