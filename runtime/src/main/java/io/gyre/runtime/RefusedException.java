package io.gyre.runtime;

/** What was asked for cannot run here: a device, a kernel, a library or a size. The message says what to do. */
public sealed class RefusedException extends IllegalArgumentException permits NoRoomException {
    private static final long serialVersionUID = 1;

    public RefusedException(String message) {
        super(message);
    }

    public RefusedException(String message, Throwable cause) {
        super(message, cause);
    }
}
