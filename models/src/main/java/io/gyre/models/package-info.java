/** The library's front: describe a model, train it, save it, and predict with it. */
@NullMarked
package io.gyre.models;

import org.jspecify.annotations.NullMarked;
