package io.gyre.runtime;

/** A job is too large for a buffer or for the device's memory. Nothing was allocated, so a smaller plan may be tried. */
public final class NoRoomException extends RefusedException {
    private static final long serialVersionUID = 1;

    public NoRoomException(String message) {
        super(message);
    }
}
