package io.gyre.graph;

/** A mistake in the user's data or options. The message is one sentence: where, what, and what to do. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
