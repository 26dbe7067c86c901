/** What a model and its history are written as: safetensors, JSON and plots. */
@NullMarked
package io.gyre.models.files;

import org.jspecify.annotations.NullMarked;
