/** The gyre command, which only parses options and prints: all the work is the library's. */
@NullMarked
package io.gyre.cli;

import org.jspecify.annotations.NullMarked;
