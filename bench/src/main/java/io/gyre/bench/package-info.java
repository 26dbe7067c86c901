/** JMH suites: each variant of an operation is checked, and then timed beside its peer. */
@NullMarked
package io.gyre.bench;

import org.jspecify.annotations.NullMarked;
