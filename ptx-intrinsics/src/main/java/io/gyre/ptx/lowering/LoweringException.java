package io.gyre.ptx.lowering;

/** A kernel uses something that the lowering does not support. The message names the Java line. */
public final class LoweringException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LoweringException(String message) {
        super(message);
    }
}
