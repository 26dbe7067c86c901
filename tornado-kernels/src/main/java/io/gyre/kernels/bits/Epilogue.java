package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;

/** What becomes of the integer sums of a product. Tuned variants do it all before anything reaches memory. */
public sealed interface Epilogue {
    /** They are stored, row by row. */
    record Sums(Buffer sums) implements Epilogue {}

    /** They become real values, which are stored. */
    record Reals(Rescaling rescaling, Buffer values) implements Epilogue {}

    /** They become real values, which are quantized and packed for the next product. */
    record Requantized(Rescaling rescaling, Codes codes) implements Epilogue {}
}
