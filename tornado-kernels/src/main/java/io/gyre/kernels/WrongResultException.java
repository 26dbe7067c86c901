package io.gyre.kernels;

/** A variant does not agree with its definition. */
public final class WrongResultException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public WrongResultException(String message) {
        super(message);
    }
}
