/** The file formats behind {@link io.gyre.graph.Datasets}: one file a format, over shared parsing. */
@NullMarked
package io.gyre.graph.format;

import org.jspecify.annotations.NullMarked;
