/** NeutronBench's experiments on data management, each of which says what setting suits a graph. */
@NullMarked
package io.gyre.bench.study;

import org.jspecify.annotations.NullMarked;
