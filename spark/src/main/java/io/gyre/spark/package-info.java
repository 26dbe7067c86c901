/** Training and prediction on Spark's executors, and the entry point for {@code spark-submit}. */
@NullMarked
package io.gyre.spark;

import org.jspecify.annotations.NullMarked;
